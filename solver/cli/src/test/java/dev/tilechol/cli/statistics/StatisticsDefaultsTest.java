package dev.tilechol.cli.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.cli.CliRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Mistakes that would give a plausible wrong number if the commands took them at their word. */
class StatisticsDefaultsTest {
  private static final String GIVEN =
      " --data @data.csv --value z --variance 1 --range 300 --nugget 0.1 ";
  private static final String SAVED = " --data @data.csv --model @m.json ";
  private static final String FIT = "fit --data @data.csv --value z --kernel exponential ";

  @TempDir Path folder;

  /** A survey from (5000, 90000) to (6000, 92000), in which the noise averages 0.5. */
  @BeforeEach
  void writeTables() throws IOException {
    var random = new SplittableRandom(1);
    var table = new StringBuilder("x,y,day,date,v,z\n");
    for (int i = 0; i < 40; i++) {
      double x = i < 2 ? i : random.nextDouble();
      double y = i < 2 ? i : random.nextDouble();
      int day = 10 + i % 5;
      double z = 50 + Math.sin(4 * x) + Math.cos(5 * y) + 0.2 * random.nextGaussian();
      table.append(
          "%s,%s,%s,2020-01-%s,%s,%s\n"
              .formatted(5000 + 1000 * x, 90000 + 2000 * y, day, day, 0.25 + i % 2 * 0.5, z));
    }
    write("data.csv", table.toString());
    write("sites.csv", "x,y\n5500,91000\n");
  }

  @ParameterizedTest
  @CsvSource({"predict, 5.5, 91", "predict, 91000, 5500", "simulate, 91000, 5500"})
  void sitesInOtherUnitsOrWithSwappedAxesAreRefused(String command, double x, double y)
      throws IOException {
    write("far.csv", "x,y\n" + x + "," + y + "\n");
    String line = command + GIVEN + "--at @far.csv --out @out.csv";
    refused(line, "far beyond", "5000 to 6000 by 90000 to 92000", "--as-is");
    assertThat(folder.resolve("out.csv")).doesNotExist();
    succeed(line + " --as-is");
  }

  @ParameterizedTest
  @CsvSource({
    "'x,y', 100 3000 500 7000, 4000 200 6000 400, 4000 4000 6000 6000",
    "'x,y', 1000 2000 6000 7000, 2 3 5 6, 9000 3000 9500 6000",
    "'lon,lat', -10 70 30 35, 48 2 52 13, 60 50 65 55"
  })
  void nearerSitesAreRefusedOnlyIfAMistakeExplainsThem(
      String axes, String corners, String mistaken, String outside) throws IOException {
    String line =
        "predict --data @data.csv --value z --variance 1 --range 100 --at @sites.csv --out @out.csv";
    write("data.csv", axes + ",z\n%s,%s,1\n%s,%s,2\n".formatted((Object[]) corners.split(" ")));
    write("sites.csv", axes + "\n%s,%s\n%s,%s\n".formatted((Object[]) mistaken.split(" ")));
    refused(line, "far beyond");
    write("sites.csv", axes + "\n%s,%s\n%s,%s\n".formatted((Object[]) outside.split(" ")));
    succeed(line);
  }

  @Test
  void forecastsALittleOutsideOrFarAheadAreGiven() throws IOException {
    write("next.csv", "x,y,day\n8000,92000,100000\n");
    succeed("predict" + GIVEN + "--time day --time-scale 100 --at @next.csv --out @out.csv");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--grid 9", "--grid 7", "--raster 3x2"})
  void drawsSpanTheData(String sites) throws IOException {
    succeed("simulate" + GIVEN + sites + " --out @out.csv");
    assertThat(column(0)).contains(5000.0, 5500.0, 6000.0).allMatch(x -> x >= 5000 && x <= 6000);
    assertThat(column(1)).contains(90000.0, 92000.0).allMatch(y -> y >= 90000 && y <= 92000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--at @sites.csv", "--raster 1x1"})
  void sitesWithoutNoiseGetTheMeanOfTheDatas(String sites) throws IOException {
    CliRun run = succeed("predict" + GIVEN + "--noise v --out @out.csv " + sites);
    assertThat(run.err()).contains("mean noise variance, 0.5");
    assertThat(Math.pow(column(4).getFirst(), 2) - Math.pow(column(3).getFirst(), 2))
        .isCloseTo(0.1 + 0.5, within(1e-12));
  }

  @Test
  void drawsFromAModelAloneNeedItsMeanAndItsNoise() throws IOException {
    succeed(FIT + "--noise v --save-model @m.json");
    String line = "simulate --model @m.json --at @sites.csv --out @out.csv";
    refused(line, "--mean NUMBER");
    refused(line + " --mean 50", "\"v\"", "--field");
    succeed(line + " --mean 50 --field");
    assertThat(column(2).getFirst()).isCloseTo(50, within(10.0));
  }

  @Test
  void aRangeInKilometresIsNotUsedOnTheUnitSquare() throws IOException {
    write("globe.csv", "lon,lat,z\n1,1,3\n2,1,4\n1,3,6\n4,4,5\n");
    succeed("fit --data @globe.csv --value z --kernel exponential --mean 4 --save-model @m.json");
    refused("simulate --model @m.json --grid 9 --out @out.csv", "in km");
  }

  @Test
  void anotherKernelNeedsAnotherRange() {
    succeed(FIT + "--save-model @m.json");
    refused("loglik" + SAVED + "--kernel gaussian", "--range");
    refused("factor" + SAVED + "--kernel matern --smoothness 1.5", "--range");
    succeed("loglik" + SAVED + "--kernel matern --smoothness 0.5");
    succeed("loglik" + SAVED + "--kernel gaussian --range 300 --nugget 0.1");
    succeed("fit" + SAVED + "--kernel gaussian");
  }

  @Test
  void aModelRemembersThatItWasReml() {
    succeed(FIT + "--reml --save-model @m.json");
    assertThat(run("fit --json" + SAVED).text("fit.method")).isEqualTo("reml");
    assertThat(run("fit --json --ml" + SAVED).text("fit.method")).isEqualTo("ml");
  }

  @ParameterizedTest
  @CsvSource({"day, date, holds dates", "date, day, holds numbers"})
  void aTimeScaleHoldsForItsOwnKindOfTime(String fitted, String other, String message) {
    succeed(FIT + "--time-scale 20 --save-model @m.json --time " + fitted);
    succeed("loglik" + SAVED);
    for (String command : List.of("loglik", "factor", "fit", "validate")) {
      refused(command + SAVED + "--time " + other, message, "--time-scale");
    }
    refused(
        "simulate --model @m.json --mean 0 --at @data.csv --out @out.csv --time " + other, message);
    succeed("loglik" + SAVED + "--time-scale 20 --time " + other);
  }

  @Test
  void aDraftReplacesOnlyADraftOfTheSameModel() throws IOException {
    String fit = FIT + "--save-model @m.json";
    succeed(fit);
    String finished = Files.readString(folder.resolve("m.json"));
    String draft = finished.replace("true", "false");
    for (String other : List.of("notes", finished, draft.replace("\"z\"", "\"v\""))) {
      write("m.json.unfinished", other);
      refused(fit, "m.json.unfinished", "not a draft");
      assertThat(folder.resolve("m.json.unfinished")).hasContent(other);
    }
    write("m.json.unfinished", draft);
    succeed(fit);
    assertThat(folder.resolve("m.json.unfinished")).doesNotExist();
    refused(fit + " --report @m.json.unfinished", "two outputs");
  }

  @Test
  void aFitMayReplaceItsStartOnlyIfThatIsUnfinished() throws IOException {
    succeed(FIT + "--save-model @m.json");
    refused("fit" + SAVED + "--save-model @m.json", "overwrite an input");
    write("m.json", Files.readString(folder.resolve("m.json")).replace("true", "false"));
    refused("loglik" + SAVED, "did not finish");
    succeed("fit" + SAVED + "--save-model @m.json");
    succeed("loglik" + SAVED);
  }

  @Test
  void aDryRunCountsDrawsSitesAndTrendColumns() throws IOException {
    assertThat(bytes("simulate --grid 1000 --draws 200000")).isGreaterThan(8e3 * 200_000);
    assertThat(
            bytes("predict" + GIVEN + "--raster 1000x1000")
                - bytes("predict" + GIVEN + "--raster 2x2"))
        .isGreaterThan(5 * 8e6);
    var table = new StringBuilder("x,y,plot,z\n");
    for (int i = 0; i < 600; i++) {
      table.append("%s,%s,p%s,%s\n".formatted(i % 30, i / 30, i % 300, i % 7));
    }
    write("data.csv", table.toString());
    assertThat(bytes("loglik" + GIVEN + "--covariates plot") - bytes("loglik" + GIVEN))
        .isGreaterThan(8.0 * 600 * 300);
  }

  @Test
  void drawsThatCannotFitAreRefusedBeforeTheDataAreFactored() {
    // Factoring these data would fail, for want of a nugget.
    CliRun run =
        run(
            "simulate --data @data.csv --value z --coords day --variance 1 --range 1 --grid 1000 --draws 2000000000 --out @out.csv");
    assertThat(run.err()).contains("not enough memory", "2000000000 draws");
  }

  @Test
  void aMapSaysWhenItAveragesSites() throws IOException {
    String line = "predict" + GIVEN + "--no-variance --report @map.html --raster ";
    String averaged = "A cell is the average of up to 2 sites.";
    succeed(line + "600x2");
    assertThat(folder.resolve("map.html")).content().contains(averaged);
    succeed(line + "300x2");
    assertThat(folder.resolve("map.html"))
        .content()
        .contains("in the same colours.\"")
        .doesNotContain(averaged);
  }

  @Test
  void valuesFarTooLargeForTheVarianceAreNamedAsTheCause() throws IOException {
    write("data.csv", "x,y,z\n0,0,1e6\n100,0,9e6\n0,200,-7e6\n300,300,3e7\n");
    assertThat(succeed("loglik" + GIVEN).err())
        .contains("variance does not suit the data")
        .doesNotContain("singular");
  }

  @Test
  void aDryRunAcceptsSitesOnExactObservationsAsTheRunDoes() {
    succeed(
        "simulate --data @data.csv --value z --variance 1 --range 300 --at @data.csv --dry-run");
  }

  @Test
  void aFitDoesNotStopOnAPlateauOfTheTimeScale() {
    String data = "--data src/test/resources/edge-cases/stations_by_days.csv --value z --time t";
    // The dense likelihood's maximum, from several starts of SciPy's optimizer.
    assertThat(run("fit --kernel gaussian --estimate time-scale --json " + data).number("loglik"))
        .isCloseTo(-211.041, within(0.02));
  }

  private double bytes(String line) {
    return run(line + " --dry-run --json").number("estimate.memory_bytes");
  }

  /** Runs a command line in which @NAME is a file in the test's folder. */
  private CliRun run(String line) {
    return CliRun.of(
        Arrays.stream(line.strip().split(" +"))
            .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)) : word)
            .toArray());
  }

  private CliRun succeed(String line) {
    CliRun run = run(line);
    assertThat(run.exit()).as(run.err()).isZero();
    return run;
  }

  private void refused(String line, String... words) {
    CliRun run = run(line);
    assertThat(run.err()).contains(words);
    assertThat(run.exit()).isEqualTo(2);
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  private List<Double> column(int index) throws IOException {
    return Files.readAllLines(folder.resolve("out.csv")).stream()
        .skip(1)
        .map(line -> Double.valueOf(line.split(",", -1)[index]))
        .toList();
  }
}
