package dev.tilechol.cli.algebra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.cli.CliRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FactorCommandTest {
  @TempDir Path folder;

  private static CliRun factor(String options, String input) {
    return CliRun.withInput(input, (Object[]) ("factor " + options).split(" "));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void pointsOnALineHaveTheClosedFormDeterminant(int ranks) {
    CliRun run =
        factor("--grid 300 --dimensions 1 --nugget 0 --tile-size 64 --json --ranks " + ranks, "");

    // Neighbours have correlation p = exp(-1/30), and det = (1 - p²)^(n - 1).
    double exact = 299 * Math.log(1 - Math.exp(-2.0 / 30));
    assertThat(run.number("logdet")).isCloseTo(exact, within(run.number("accuracy.logdet_error")));
    assertThat(run.number("accuracy.logdet_error")).isLessThan(1e-3);
    assertThat(run.number("tiles.dense") + run.number("tiles.low_rank") + run.number("tiles.zero"))
        .isEqualTo(15);
    assertThat(run.fields())
        .containsEntry("n", "300")
        .containsEntry("run.ranks", "" + ranks)
        .containsEntry("run.transport", "loopback")
        .containsEntry("parameters.range", "0.1")
        .containsKeys(
            "version",
            "accuracy.residual",
            "seconds.total",
            "seconds.factor",
            "run.flops",
            "run.rank_peak_tile_bytes." + (ranks - 1),
            "analysis.critical_path_seconds",
            "analysis.phases.0.cause");
  }

  @Test
  void aShortRunEndsWithOneLine() {
    CliRun run = factor("--grid 1 --variance 2 --nugget 0", "");

    assertThat(run.out()).containsSubsequence("Log-determinant", "0.6931471806");
    assertThat(run.out()).doesNotContain("Bounded by");
    assertThat(run.out().lines().toList().getLast()).startsWith("Took ");
  }

  @Test
  void timeAnisotropyAndNoiseAllReachTheMatrix() {
    CliRun run =
        factor(
            "--data - --variance 1 --range 5 --anisotropy 2,90 --time t --time-scale 4 --noise e --json",
            "x,y,t,e\n0,0,0,0.5\n0,6,1,1\n");

    // The distance is hypot(6 / 2, 4 * 1) = 5, which is one range.
    assertThat(run.number("logdet")).isCloseTo(Math.log(1.5 * 2 - Math.exp(-2)), within(1e-14));
  }

  @Test
  void aRepeatedPlaceIsNamedByItsLinesInTheFile() {
    CliRun run = factor("--data - --variance 1 --range 1", "x,y\n0,0\n,1\n5,5\n0,0\n");

    assertThat(run.exit()).isEqualTo(3);
    assertThat(run.err())
        .contains("lines 2 and 5 of standard input are the same place", "--nugget");
    assertThat(run.out()).isEmpty();
  }

  @Test
  void anIndefiniteMatrixIsNamedByItsRowAndOfferedNoNugget() {
    CliRun run = factor("--matrix -", "%%MatrixMarket matrix array real symmetric\n2 2\n1\n2\n1\n");

    assertThat(run.exit()).isEqualTo(3);
    assertThat(run.err()).contains("not positive definite", "row 2 ").doesNotContain("--nugget");
  }

  @Test
  void aDryRunEstimatesAndWritesNothing() {
    CliRun run =
        CliRun.of(
            "factor", "--grid", 900, "--dry-run", "--save-factor", folder.resolve("a"), "--json");

    assertThat(run.number("estimate.memory_bytes"))
        .isGreaterThan(run.number("estimate.factor_bytes"));
    assertThat(run.fields()).containsEntry("estimate.fits", "true").doesNotContainKey("logdet");
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"--save-factor", "--report", "--trace"})
  void aBadOutputIsRefusedBeforeTheWork(String option) throws IOException {
    // The work would end in exit 3.
    String table = "x,y\n0,0\n0,0\n";
    Path data = Files.writeString(folder.resolve("data.csv"), table);

    for (Path output : new Path[] {folder.resolve("missing/out"), data}) {
      CliRun run =
          CliRun.of("factor", "--data", data, "--variance", 1, "--range", 1, option, output);
      assertThat(run.exit()).isEqualTo(2);
      assertThat(run.err()).contains(output.toString());
    }
    assertThat(data).hasContent(table);
  }
}
