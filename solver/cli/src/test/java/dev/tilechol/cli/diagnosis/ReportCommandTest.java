package dev.tilechol.cli.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.cli.CliRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportCommandTest {
  @TempDir private static Path folder;
  private static Path trace;
  private static Path page;
  private static CliRun live;

  @BeforeAll
  static void traceARun() {
    trace = folder.resolve("run.json");
    page = folder.resolve("run.html");
    List<Object> words = new ArrayList<>(List.of("--trace", trace, "--report", page, "--json"));
    words.addAll(0, List.of("factor --grid 600 --tile-size 100 --ranks 3 --threads 2".split(" ")));
    live = CliRun.of(words.toArray());
    assertThat(live.exit()).as(live.err()).isZero();
  }

  @Test
  void thePhasesCoverTheFactorization() {
    Map<String, String> fields = live.fields();
    double covered = 0;
    for (int i = 0; fields.containsKey("analysis.phases." + i + ".end"); i++) {
      assertThat(live.number("analysis.phases." + i + ".start")).isEqualTo(covered);
      covered = live.number("analysis.phases." + i + ".end");
    }
    assertThat(covered).isPositive().isEqualTo(live.number("seconds.factor"));
  }

  @Test
  void theTraceGivesTheRunsFiguresAgain() {
    CliRun again = CliRun.of("report", trace, "--json");
    double online = live.number("analysis.critical_path_seconds");

    assertThat(again.number("seconds.factor")).isEqualTo(live.number("seconds.factor"));
    // The file rounds each of 512 windows to a nanosecond.
    assertThat(again.number("analysis.critical_path_seconds")).isCloseTo(online, within(256e-9));
    // The trace's times alone are corrected for drift; 5% is what the two must agree to.
    assertThat(again.number("analysis.exact_critical_path_seconds"))
        .isCloseTo(online, within(0.05 * online));
  }

  @Test
  void bothPagesHoldTheAnswerAndTheMaps() throws IOException {
    Path second = folder.resolve("again.html");
    CliRun again = CliRun.of("report", trace, "--report", second);

    assertThat(again.out()).contains("Exact critical path", "Bounded by");
    for (Path file : List.of(page, second)) {
      assertThat(Files.readString(file))
          .contains("Log-determinant", "How well each tile", "Who sent how much");
    }
  }

  @Test
  void aDamagedTraceIsRefusedByNameAndLeavesNoPage() throws IOException {
    String text = Files.readString(trace);
    Path cut = Files.writeString(folder.resolve("cut.json"), text.substring(0, text.length() / 2));
    CliRun run = CliRun.of("report", cut, "--report", folder.resolve("none.html"));

    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains("cut.json", "--trace");
    assertThat(folder.resolve("none.html")).doesNotExist();
  }

  @Test
  void thePageMayNotReplaceItsTrace() {
    assertThat(CliRun.of("report", trace, "--report", trace).exit()).isEqualTo(2);
    assertThat(CliRun.of("report", trace).exit()).isZero();
  }
}
