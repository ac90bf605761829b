package dev.tilechol.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Opens what release 0.1 wrote in a pipelined run, whose graph had two more task classes: 16 tile
 * columns behind a coarse tile, on 1x2 ranks with lookahead 12. So small a problem gets that order
 * only from a checkpoint's manifest. The checkpoint's last eight columns are removed.
 */
class ReleasedPipelinedRunTest {
  private static final Path RELEASED = Path.of("src/test/resources/released");

  @TempDir Path folder;

  @Test
  void itsCheckpointResumesToTheDenseAnswer() throws IOException {
    try (var files = Files.walk(RELEASED.resolve("pipelined-1"))) {
      for (Path file : files.toList()) {
        Files.copy(file, folder.resolve(RELEASED.relativize(file)));
      }
    }
    CliRun dense = factor("--tolerance", 0);
    CliRun resumed = factor("--checkpoint", folder.resolve("pipelined-1"));

    assertThat(resumed.err()).contains("held 8 of 16");
    assertThat(resumed.number("logdet"))
        .isCloseTo(dense.number("logdet"), within(resumed.number("accuracy.logdet_error")));
    assertThat(resumed.number("accuracy.logdet_error")).isLessThan(1e-6);
    assertThat(resumed.number("accuracy.residual")).isLessThan(1e-8);
  }

  private static CliRun factor(String option, Object value) {
    return CliRun.of(
        "factor", "--grid", 256, "--range", 0.02, "--ranks", 2, "--json", option, value);
  }

  @Test
  void itsTraceGivesAReportButNoReplay() throws IOException {
    Path trace = folder.resolve("trace.json");
    Path page = folder.resolve("page.html");
    try (var in =
        new GZIPInputStream(Files.newInputStream(RELEASED.resolve("pipelined-trace-1.json.gz")))) {
      Files.copy(in, trace);
    }
    CliRun report = CliRun.of("report", trace, "--report", page, "--json");
    CliRun replay = CliRun.of("replay", trace);

    // As the release reported it.
    assertThat(report.number("analysis.exact_critical_path_seconds"))
        .isCloseTo(0.183979012, within(1e-9));
    assertThat(page).content().contains("downdate");
    assertThat(replay.exit()).isEqualTo(2);
    assertThat(replay.err()).contains("cannot be replayed", "pipelined run");
  }
}
