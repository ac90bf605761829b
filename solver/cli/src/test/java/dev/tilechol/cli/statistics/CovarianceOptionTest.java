package dev.tilechol.cli.statistics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.cli.CliRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CovarianceOptionTest {
  private static final String TABLE =
      """
      x,y,day of visit,metal,z
      0,0,2024-01-01,zinc,1.5
      1,0,2024-01-03,lead,0.2
      0,2,2024-01-04,zinc,2.5
      0,2,2024-01-04,lead,2.5
      3,1,2024-02-01,lead,0.7
      """;
  private static final String COKRIGING =
      "coregion(metal; sd=[1,2], correlation=[0.5]) * exponential(x,y; range=2)"
          + " * gaussian('day of visit'; range=9) + white(metal; variance=[0.1,0.2])";

  @TempDir private Path folder;

  private static CliRun run(String table, String options, Object... more) {
    Stream<String> words = Stream.of((options + " --data - --json").split(" "));
    return CliRun.withInput(table, Stream.concat(words, Stream.of(more)).toArray());
  }

  private static String loglik(String table, Object... options) {
    return run(table, "loglik --value z --nugget 0.1", options).text("loglik");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--kernel spherical --coords y,x",
        "--smoothness 1.3 --anisotropy 2,30",
        "--kernel gaussian --lonlat x,y"
      })
  void theFormulaInAKernelsResultGivesTheSameBits(String options) {
    CliRun kernel = run(TABLE, "loglik --value z --nugget 0.1 --variance 2 --range 3 " + options);

    assertThat(loglik(TABLE, "--covariance", kernel.text("parameters.covariance")))
        .isEqualTo(kernel.text("loglik"));
  }

  @Test
  void rowsThatDifferOnlyInALabelAreNoCopiesAndRowsWithoutOneAreDropped() {
    CliRun run = run(TABLE + "5,5,2024-01-01,,3\n", "loglik --value z", "--covariance", COKRIGING);
    assertThat(run.number("n")).isEqualTo(5);
    assertThat(run.text("parameters.covariance")).contains("labels=[lead,zinc]");
  }

  @Test
  void aColumnOfPointsCountsAsItsAxes() {
    String points = TABLE.replace("x,y", "at").replaceAll("(?m)^(\\d),(\\d)", "POINT ($1 $2)");

    assertThat(loglik(points, "--covariance", "gaussian(lonlat(at); variance=1, range=200)"))
        .isEqualTo(loglik(TABLE, "--covariance", "gaussian(lonlat(x,y); variance=1, range=200)"));
  }

  @Test
  void everyCommandTakesAFormula() throws IOException {
    Path sites = Files.writeString(folder.resolve("sites.csv"), TABLE.replace("0,0,", "2,2,"));
    Path out = folder.resolve("out.csv");
    String logdet = run(TABLE, "factor", "--covariance", COKRIGING).text("logdet");

    for (String command : new String[] {"solve --rhs ones", "validate --value z --folds 2"}) {
      assertThat(run(TABLE, command, "--covariance", COKRIGING).text("logdet")).isEqualTo(logdet);
    }
    run(TABLE, "simulate --value z", "--covariance", COKRIGING, "--at", sites, "--out", out)
        .fields();
    assertThat(Files.readAllLines(out)).hasSize(6).startsWith("x,y,day of visit,metal,draw_1");
    CliRun.of("simulate", "--covariance", COKRIGING, "--at", sites, "--out", out, "--json")
        .fields();
    assertThat(
            CliRun.of(
                    "factor",
                    "--grid",
                    50,
                    "--covariance",
                    "matern(x,y; variance=1, range=0.1)",
                    "--json")
                .text("logdet"))
        .isEqualTo(CliRun.of("factor", "--grid", 50, "--json").text("logdet"));
  }

  @Test
  void aModelFileHoldsAFormula() throws IOException {
    Path model =
        Files.writeString(
            folder.resolve("model.json"),
            """
            {"format": "tilechol-model", "version": 2, "finished": true, "mean": "constant",
             "parameters": {"covariance": "%s", "nugget": 0.1}, "time_kind": "dates",
             "columns": {"value": "z", "covariates": []}}
            """
                .formatted(COKRIGING));
    String other = "gaussian(x; variance=1, range=1)";

    assertThat(run(TABLE, "loglik", "--model", model).text("loglik"))
        .isEqualTo(loglik(TABLE, "--covariance", COKRIGING));
    assertThat(run(TABLE, "loglik", "--model", model, "--covariance", other).text("loglik"))
        .isEqualTo(loglik(TABLE, "--covariance", other));
    assertThat(run(TABLE, "loglik --range 2", "--model", model).err())
        .contains("--range has no effect on a model with a formula");
    assertThat(run(TABLE.replaceAll("2024-\\d+-", ""), "loglik", "--model", model).err())
        .contains("its times are numbers, but the model's formula is for dates");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          loglik              | exponential(x,y; rnage=400)         | error: --covariance at character 18, `rnage=400)`: exponential has no rnage
          loglik              | gaussian(x; range=1) + group(metal) | --covariance has no value for 1.variance, 2.variance
          loglik              | gaussian(x,w; variance=1, range=1)  | "w"
          loglik              | coregion(metal; sd=[1])             | for 2 labels (lead, zinc), sd needs 2 numbers
          loglik --range 1    | gaussian(x; variance=1, range=1)    | --range has no effect with --covariance
          loglik --coords x,y | gaussian(x; variance=1, range=1)    | names its own columns. Leave out --coords
          """)
  void mistakesAreNamed(String command, String formula, String message) {
    CliRun run = run(TABLE, command + " --value z", "--covariance", formula);

    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains(message);
  }
}
