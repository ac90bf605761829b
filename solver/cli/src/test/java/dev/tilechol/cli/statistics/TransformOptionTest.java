package dev.tilechol.cli.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.cli.CliRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds --transform log against the same command on a column of logarithms. */
class TransformOptionTest {
  private static final String MODEL = " --variance 1 --range 40 --nugget 0.05 ";
  private static final String TRANSFORMED = " --data @data.csv --value z --transform log ";
  private static final String LOGARITHMS = " --data @data.csv --value log_z ";

  private SurveyFolder folder;

  @BeforeEach
  void writeTables(@TempDir Path path) throws IOException {
    folder = SurveyFolder.withData(path);
    folder.write("sites.csv", "x,y\n50,50\n10,80\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"predict --at @data.csv", "validate --folds 3"})
  void predictionsAndScoresAreInTheDatasUnits(String command) throws IOException {
    CliRun plain = folder.succeed(command + LOGARITHMS + MODEL + "--out @plain.csv");
    CliRun log = folder.succeed(command + TRANSFORMED + MODEL + "--out @log.csv");
    assertThat(folder.header("log.csv"))
        .endsWith("mean", "sd_field", "sd_observation", "median", "expected", "lower", "upper");
    double[] mean = folder.column("plain.csv", "mean");
    double sd = folder.column("plain.csv", "sd_observation")[0];
    var close = within(1e-9);
    assertThat(folder.column("log.csv", "mean")).containsExactly(mean, close);
    assertThat(logarithms("log.csv", "median")).containsExactly(mean, close);
    assertThat(logarithms("log.csv", "expected")[0]).isCloseTo(mean[0] + sd * sd / 2, close);
    assertThat(logarithms("log.csv", "lower")[0]).isCloseTo(mean[0] - 1.959963985 * sd, close);
    assertThat(logarithms("log.csv", "upper")[0]).isCloseTo(mean[0] + 1.959963985 * sd, close);
    assertThat(log.number("loglik")).isCloseTo(plain.number("loglik") + jacobian(), close);
    for (String same : new String[] {"scores.coverage", "scores.standardized_sd"}) {
      assertThat(log.number(same)).isCloseTo(plain.number(same), close);
    }
    double[] z = folder.column("data.csv", "z");
    Arrays.setAll(z, i -> Math.abs(z[i] - Math.exp(mean[i])));
    assertThat(log.number("scores.mae")).isCloseTo(Arrays.stream(z).sum() / z.length, close);
  }

  @Test
  void withoutVariancesTheMedianIsLeft() throws IOException {
    CliRun run =
        folder.succeed("predict --at @data.csv --no-variance --out @log.csv" + TRANSFORMED + MODEL);
    assertThat(folder.header("log.csv")).endsWith("log_z", "mean", "median");
    assertThat(run.fields()).containsKey("scores.mae").doesNotContainKey("scores.rmse");
  }

  @Test
  void aSavedModelKeepsItsTransformAlsoForDraws() throws IOException {
    String fit = "fit --kernel exponential --save-model ";
    CliRun plain = folder.succeed(fit + "@plain.json" + LOGARITHMS);
    CliRun log = folder.succeed(fit + "@log.json" + TRANSFORMED);
    assertThat(log.number("loglik")).isCloseTo(plain.number("loglik") + jacobian(), within(1e-4));
    for (String given : new String[] {"--data @data.csv", "--mean 5"}) {
      String draw = "simulate --at @sites.csv " + given + MODEL;
      folder.succeed(draw + "--model @plain.json --out @plain.csv");
      folder.succeed(draw + "--model @log.json --out @log.csv");
      assertThat(logarithms("log.csv", "draw_1"))
          .containsExactly(folder.column("plain.csv", "draw_1"), within(1e-9));
    }
    folder.refused("loglik --data @data.csv --model @log.json --transform none", "Fit again");
  }

  @Test
  void aKnownMeanIsNotCarriedToAnotherScale() {
    String fit = "fit --data @data.csv --value z --kernel exponential ";
    folder.succeed(fit + "--mean 150 --save-model @m.json");
    folder.refused(fit + "--model @m.json --transform log", "known mean", "--mean");
    assertThat(folder.succeed(fit + "--model @m.json --transform log --mean 5").text("transform"))
        .isEqualTo("log");
  }

  @Test
  void aValueThatIsNotPositiveIsRefusedWithItsLine() throws IOException {
    folder.write("zero.csv", "x,y,z\n1,1,\n2,1,3\n3,2,0\n4,4,-2\n");
    folder.refused(
        "loglik --data @zero.csv --value z --transform log" + MODEL,
        "zero.csv:4: column \"z\" holds 0;");
    folder.refused("predict --at @zero.csv" + TRANSFORMED + MODEL, "zero.csv:4:");
  }

  private double jacobian() throws IOException {
    return -Arrays.stream(folder.column("data.csv", "log_z")).sum();
  }

  private double[] logarithms(String file, String name) throws IOException {
    return Arrays.stream(folder.column(file, name)).map(Math::log).toArray();
  }
}
