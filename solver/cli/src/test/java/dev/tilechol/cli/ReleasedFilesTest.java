package dev.tilechol.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Opens the files in {@code resources/released}, which released builds wrote at 512 bits; each name
 * ends in its format's version. Never make one again: a failure here means that users' files no
 * longer open. The fingerprints in them also pin the scaling of points and the k-d order.
 */
class ReleasedFilesTest {
  private static final Path RELEASED = Path.of("src/test/resources/released");

  /** Factored with --ranks 4 --process-grid 2x2 --lookahead 3 --tile-size 14, all tiles dense. */
  private static final String GLOBE =
      " --data @points.csv --time day --time-scale 30 --variance 2 --range 150 --smoothness 0.8"
          + " --nugget 0.1";

  private static final String FIT =
      "fit --data @points.csv --coords lon,lat --anisotropy 2,30 --value z --smoothness 0.8"
          + " --fix smoothness --covariates height,soil";

  /** What that fit reached. */
  private static final double LOGLIK = -62.45596657090356;

  /** Rounding in 60 rows at a condition number below 1000. */
  private static final double ROUNDING = 1e-10;

  @TempDir Path folder;

  @BeforeEach
  void copyFiles() throws IOException {
    try (var files = Files.walk(RELEASED)) {
      for (Path file : files.skip(1).toList()) {
        Files.copy(file, folder.resolve(RELEASED.relativize(file)));
      }
    }
  }

  /** Runs a command in which @NAME is a released file. */
  private CliRun run(String command) {
    return CliRun.of(
        Arrays.stream((command + " --json").split(" "))
            .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)) : word)
            .toArray());
  }

  @Test
  void aCheckpointResumesWithItsOwnTileSizeAndLayout() throws IOException {
    double dense = run("factor --tolerance 0" + GLOBE).number("logdet");
    for (int held : List.of(5, 2)) {
      CliRun resumed = run("factor --ranks 4 --checkpoint @globe-1" + GLOBE);

      assertThat(resumed.err()).contains("held " + held + " of 5");
      assertThat(resumed.number("tiles.size")).isEqualTo(14);
      // Each of the 25 tiles may be off by 1e-8, and the least eigenvalue is 0.1 / 2.1.
      assertThat(resumed.number("logdet")).isCloseTo(dense, within(25e-8 * 21));
      assertThat(resumed.number("accuracy.residual")).isLessThan(1e-8);
      Files.delete(folder.resolve("globe-1/factor-1/rank-2/column-2"));
    }
  }

  @Test
  void aCheckpointOfAMatrixFileResumes() {
    CliRun resumed = run("factor --matrix @band.mtx --checkpoint @band-1");

    assertThat(resumed.err()).contains("held 3 of 3");
    assertThat(resumed.number("logdet")).isCloseTo(Math.log(13), within(ROUNDING));
  }

  @Test
  void aFactorStillBelongsToItsMatrix() {
    CliRun solved = run("solve --factor @globe-1.factor --rhs ones --refine" + GLOBE);

    assertThat(solved.number("refinement.iterations")).isLessThanOrEqualTo(2);
    assertThat(solved.number("refinement.residual")).isLessThan(ROUNDING);
  }

  @Test
  void theCheckpointOfAFitsLastFactorResumes() {
    CliRun resumed = run("loglik --data @points.csv --model @model-1.json --checkpoint @fit-2");
    assertThat(resumed.err()).contains("held 1 of 1");
    assertThat(resumed.number("loglik")).isCloseTo(LOGLIK, within(ROUNDING));
  }

  @Test
  void aJournalIsReadAndKept() throws IOException {
    Path journal = folder.resolve("fit-2/fit.journal");
    List<String> before = Files.readAllLines(journal);

    // The search stops within 1e-5 of the summit.
    CliRun resumed = run(FIT + " --checkpoint @fit-2");
    assertThat(resumed.number("loglik")).isCloseTo(LOGLIK, within(2e-5));
    assertThat(resumed.number("fit.evaluations")).isLessThan(run(FIT).number("fit.evaluations"));
    assertThat(Files.readAllLines(journal)).containsAll(before.subList(2, before.size() - 1));
    assertThat(run(FIT + ",day --checkpoint @fit-2").err()).contains("another problem");
  }

  @Test
  void aModelGivesItsLikelihoodAgain() {
    assertThat(run("loglik --data @points.csv --model @model-1.json").number("loglik"))
        .isCloseTo(LOGLIK, within(ROUNDING));
  }

  @Test
  void aTraceIsAnalysedDrawnAndReplayed() throws IOException {
    try (var in = new GZIPInputStream(Files.newInputStream(folder.resolve("trace-1.json.gz")))) {
      Files.copy(in, folder.resolve("trace.json"));
    }
    CliRun report = run("report @trace.json --report @page.html");

    assertThat(report.number("analysis.critical_path_seconds"))
        .isCloseTo(0.126087412, within(1e-9));
    assertThat(folder.resolve("page.html")).content().contains("potrf");
    assertThat(run("replay @trace.json").number("predicted_seconds")).isPositive();
  }
}
