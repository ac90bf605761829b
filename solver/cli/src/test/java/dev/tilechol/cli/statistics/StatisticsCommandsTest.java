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

class StatisticsCommandsTest {
  private static final String GIVEN =
      " --data @data.csv --value z --variance 1 --range 3 --nugget 0.1 ";

  @TempDir Path folder;

  @BeforeEach
  void writeTables() throws IOException {
    var random = new SplittableRandom(1);
    var table = new StringBuilder("x,y,soil,z\n0,0,clay,1\n10,20,clay,0\n");
    for (int i = 0; i < 80; i++) {
      double x = random.nextDouble(10);
      double y = random.nextDouble(20);
      double z = Math.sin(x / 2) + Math.cos(y / 3) + 2 * (i % 2) + 0.3 * random.nextGaussian();
      table.append(x + "," + y + "," + (i % 2 == 0 ? "clay" : "sand") + "," + z + "\n");
    }
    write("data.csv", table.toString());
    write("sites.csv", "id,y,x,soil\na,3,3,clay\nb,NA,4,clay\nc,3,3,sand\n");
  }

  @Test
  void aSavedModelIsAllThatLaterCommandsNeed() throws IOException {
    CliRun fit =
        run(
            "fit --data @data.csv --value z --covariates soil --kernel exponential --save-model @m.json --json");
    assertThat(fit.text("fit.converged")).isEqualTo("true");
    assertThat(fit.text("coefficients.1.name")).isEqualTo("soil=sand");
    double offset = fit.number("coefficients.1.estimate");
    assertThat(offset).isCloseTo(2, within(3 * fit.number("coefficients.1.std_error")));
    assertThat(run("loglik --data @data.csv --model @m.json --json").number("loglik"))
        .isEqualTo(fit.number("loglik"));
    assertThat(run("loglik --data @data.csv --model @m.json --range 1 --json").number("loglik"))
        .isLessThan(fit.number("loglik"));

    succeed("predict --data @data.csv --model @m.json --at @sites.csv --out @out.csv");
    List<String> lines = lines("out.csv");
    assertThat(lines.get(0)).isEqualTo("id,y,x,soil,mean,sd_field,sd_observation");
    assertThat(lines.get(2)).isEqualTo("b,NA,4,clay,,,");
    assertThat(cell(lines.get(3), 4) - cell(lines.get(1), 4)).isCloseTo(offset, within(1e-12));
  }

  @Test
  void aFitThatFailsLeavesItsBestAndSparesAnEarlierModel() throws IOException {
    // The final factorization meets a damaged checkpoint.
    String fit = "fit --data @data.csv --value z --save-model @m.json ";
    write("m.json", "earlier");
    succeed("factor --grid 50 --checkpoint @checkpoint");
    write("checkpoint/factor-1/rank-0/manifest", "damaged");
    CliRun failed = run(fit + "--checkpoint @checkpoint");
    assertThat(failed.exit()).isEqualTo(2);
    assertThat(failed.err()).contains("cut short", "--variance", "m.json.unfinished");
    assertThat(folder.resolve("m.json")).hasContent("earlier");
    CliRun draft = run("loglik --data @data.csv --model @m.json.unfinished");
    assertThat(draft.exit()).isEqualTo(2);
    assertThat(draft.err()).contains("did not finish");

    CliRun resumed =
        run("fit --data @data.csv --model @m.json.unfinished --save-model @m.json --json");
    assertThat(resumed.number("loglik"))
        .isCloseTo(run("fit --data @data.csv --value z --json").number("loglik"), within(1e-3));
    assertThat(folder.resolve("m.json.unfinished")).doesNotExist();
  }

  @Test
  void aRasterSpansTheDataWithItsFirstAxisFastest() throws IOException {
    succeed("predict" + GIVEN + "--raster 3x2 --no-variance --out @out.csv --report @map.html");
    List<String> lines = lines("out.csv");
    assertThat(lines.removeFirst()).isEqualTo("x,y,mean");
    assertThat(lines).map(line -> cell(line, 0)).containsExactly(0.0, 5.0, 10.0, 0.0, 5.0, 10.0);
    assertThat(lines).map(line -> cell(line, 1)).containsExactly(0.0, 0.0, 0.0, 20.0, 20.0, 20.0);
    assertThat(folder.resolve("map.html")).content().contains("The kriging mean");
  }

  @Test
  void aRasterAcrossTheDateLineStaysNearItsData() {
    assertThat(DataExtent.unbroken(new double[] {179, -178})).containsExactly(179, 182);
    assertThat(DataExtent.unbroken(new double[] {10, 130, 250})).containsExactly(10, 130, 250);
  }

  @Test
  void validationScoresAreThoseOfItsOutput() throws IOException {
    CliRun run = run("validate" + GIVEN + "--folds 4 --out @out.csv --json");
    double mae =
        lines("out.csv").stream()
            .skip(1)
            .mapToDouble(line -> Math.abs(cell(line, 3) - cell(line, 4)))
            .average()
            .orElseThrow();
    assertThat(run.number("scores.mae")).isCloseTo(mae, within(1e-12));
    CliRun seen = run("predict" + GIVEN + "--at @data.csv --json");
    assertThat(seen.number("scores.mae")).isLessThan(mae / 2);
  }

  @Test
  void drawsFollowTheCoordinatesAndTheMean() throws IOException {
    succeed(
        "simulate --at @sites.csv --variance 1 --range 1 --mean 100 --draws 2 --field --out @out.csv");
    List<String> lines = lines("out.csv");
    assertThat(lines.get(0)).isEqualTo("x,y,draw_1,draw_2");
    assertThat(lines.get(2)).isEqualTo("4,NA,,");
    assertThat(lines.get(3)).isEqualTo(lines.get(1));
    assertThat(cell(lines.get(1), 2)).isCloseTo(100, within(5.0));

    succeed("simulate --grid 8 --dimensions 3 --out @out.csv");
    assertThat(lines("out.csv")).hasSize(9).first().isEqualTo("x,y,z,draw_1");
  }

  @Test
  void theTutorialsDataGiveBackTheParametersThatMadeThem() throws IOException {
    CliRun fit =
        run("fit --data ../../examples/stations.csv --value temperature --json --report @fit.html");
    String[] names = {"variance", "range", "smoothness", "nugget"};
    double[] truth = {4, 0.08, 1.5, 0.25};
    for (int i = 0; i < names.length; i++) {
      assertThat(fit.number("parameters." + names[i]))
          .isCloseTo(truth[i], within(3 * fit.number("fit.std_errors." + names[i])));
    }
    assertThat(folder.resolve("fit.html")).content().contains("Variogram", "Likelihood");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          loglik --value z                                          | --data
          loglik --data @data.csv --variance 1 --range 1            | --value
          loglik GIVEN --mean cubic                                 | --mean must be constant
          loglik GIVEN --mean 0 --covariates soil                   | takes no covariates
          loglik GIVEN --mean linear --covariates x                 | collinear
          fit --data @data.csv --value z --fix range                | --range
          fit --data @data.csv --value z --coords x --time y        | --estimate time-scale
          fit --data @data.csv --value z --estimate time-scale      | several times
          fit --data @data.csv --value z --coords x --estimate anisotropy | in a plane
          fit --data @data.csv --value z --save-model @data.csv     | overwrite
          predict GIVEN --out @out.csv                              | either --at
          predict GIVEN --raster 3x2                                | --out
          predict GIVEN --raster 0x2                                | 500x400
          predict GIVEN --raster 3x2 --covariates soil              | no covariates
          predict GIVEN --at @clash.csv --out @out.csv              | "Mean"
          predict --data @data.csv --model @sites.csv --raster 3x2  | sites.csv: this is not a usable model
          validate GIVEN --folds 83                                 | --folds must be from 2
          simulate --grid 9 --draws 0 --out @out.csv                | --draws
          simulate --grid 9 --mean linear --out @out.csv            | --mean NUMBER
          simulate --at @sites.csv --variance 1 --range 1 --noise e --out @out.csv | "e"
          """)
  void aMistakeIsRefusedWithItsCure(String line, String message) throws IOException {
    write("clash.csv", "x,y,Mean\n1,2,3\n");
    CliRun run = run(line.replace("GIVEN", GIVEN));
    assertThat(run.err()).contains(message);
    assertThat(run.exit()).isEqualTo(2);
    assertThat(folder.resolve("out.csv")).doesNotExist();
  }

  /** Runs a command line in which @NAME is a file in the test's folder. */
  private CliRun run(String line) {
    return CliRun.of(
        Arrays.stream(line.strip().split(" +"))
            .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)) : word)
            .toArray());
  }

  private void succeed(String line) {
    CliRun run = run(line);
    assertThat(run.exit()).as(run.err()).isZero();
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  private List<String> lines(String name) throws IOException {
    return Files.readAllLines(folder.resolve(name));
  }

  private static double cell(String line, int column) {
    return Double.parseDouble(line.split(",", -1)[column]);
  }
}
