package dev.tilechol.cli.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.cli.CliRun;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FormulaFitCommandTest {
  private static final String DATA =
      " --data ../../examples/simulated-metals.csv --value level --covariates metal --json";
  private static final String COKRIGING =
      "coregion(metal) * exponential(x,y; range=[400,?]) + white(metal)";

  private static CliRun run(String command, Object... more) {
    Stream<String> words = Stream.of((command + DATA).split(" "));
    return CliRun.withInput("", Stream.concat(words, Stream.of(more)).toArray());
  }

  @Test
  void theFittedFormulaIsReportedAndSaved(@TempDir Path folder) {
    Path model = folder.resolve("model.json");
    CliRun fit = run("fit --fix 1.range.x", "--covariance", COKRIGING, "--save-model", model);

    double loglik = fit.number("loglik");
    assertThat(fit.text("fit.converged")).isEqualTo("true");
    // Two deviations, a correlation, a range, two nuggets and two means.
    assertThat(fit.number("fit.aic")).isCloseTo(2 * 8 - 2 * loglik, within(1e-9));
    assertThat(fit.out()).contains("\"1.correlation.lead.zinc\":", "\"1.range.x\":1198.29");
    assertThat(run("loglik", "--model", model).number("loglik")).isEqualTo(loglik);
    assertThat(run("loglik", "--covariance", fit.text("parameters.covariance")).number("loglik"))
        .isEqualTo(loglik);
  }

  @Test
  void optionsThatDoNotSuitTheFormulaAreRefused() {
    assertThat(run("fit --fix 3.range", "--covariance", COKRIGING).err())
        .contains("no parameter 3.range", "1.range.y");
    assertThat(run("fit --fix range", "--covariance", COKRIGING).err())
        .contains("no value for 1.range.y");
    assertThat(run("fit --estimate anisotropy", "--covariance", COKRIGING).err())
        .contains("anisotropy_ratio=1");
  }
}
