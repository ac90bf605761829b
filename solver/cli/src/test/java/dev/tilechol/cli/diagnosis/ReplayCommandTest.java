package dev.tilechol.cli.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tilechol.cli.CliRun;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayCommandTest {
  private static final String PROBLEM = "factor --grid 1024 --tile-size 128 --threads 1 ";

  @TempDir static Path folder;

  private static CliRun run(String options, Object... more) {
    return CliRun.of(Stream.concat(Stream.of(options.split(" ", -1)), Stream.of(more)).toArray());
  }

  private static CliRun replay(String options) {
    return run("replay " + options, folder.resolve("run.json"));
  }

  @BeforeAll
  static void trace() {
    assertThat(run(PROBLEM + "--trace", folder.resolve("run.json")).exit()).isZero();
  }

  @Test
  void itPredictsTheTrafficOfARealRunOnMoreRanks() {
    CliRun simulated = replay("--ranks 3 --json");
    assertThat(simulated.text("simulated")).isEqualTo("true");
    assertThat(simulated.number("run.ranks")).isEqualTo(3);
    // Only the messages that start and end the run are not simulated.
    assertThat(simulated.number("run.bytes_sent"))
        .isCloseTo(run(PROBLEM + "--ranks 3 --json").number("run.bytes_sent"), withinPercentage(1));
  }

  @Test
  void aTraceBehindACoarseTileIsReplayedWithItsOwnGraph() {
    String problem = "factor --grid 16384 --tile-size 256 --ranks 2 --process-grid 1x2 --json";
    Path trace = folder.resolve("coarse.json");
    CliRun real = run(problem, "--trace", trace);

    assertThat(trace).content().containsPattern("\"coarse_first\": ?\"true\"");
    assertThat(run("replay --json", trace).number("run.bytes_sent"))
        .isCloseTo(real.number("run.bytes_sent"), withinPercentage(1));
  }

  @Test
  void aSlowLinkBoundsTheSimulatedRun() {
    CliRun simulated = replay("--ranks 2 --perturb latency=60s --json");
    // Each of the seven steps from one diagonal tile to the next crosses to the other rank.
    assertThat(simulated.number("predicted_seconds")).isGreaterThan(7 * 60);
    assertThat(simulated.out()).contains("\"cause\":\"communication\"");
  }

  @Test
  void aSwitchThatIsNotSimulatedGetsAWarning() {
    assertThat(replay("--disable shared-window,moldable").err())
        .contains("does not use shared-window")
        .doesNotContain("moldable");
  }

  @Test
  void theSummarySaysThatItIsSimulated() {
    assertThat(replay("--process-grid 4x1 --lookahead 1").out())
        .containsPattern("Simulated +.* on 4 ranks of 1 thread")
        .contains("process grid 4x1, lookahead 1");
  }

  @ParameterizedTest
  @CsvSource({
    "--threads 0, --threads must be from 1",
    "--ranks 100000, --ranks must be from 1",
    "--lookahead 3, --lookahead must be the traced 1",
    "--process-grid 2x2, --process-grid must be Px1",
    "--ranks 4 --process-grid 3x1, --process-grid must hold 4 ranks",
    "--process-grid 0x2, --process-grid must hold",
    "--perturb slow-rank=1:2, the only rank is 0",
    "--perturb latency=5, as in latency=5ms"
  })
  void aBadOptionIsNamed(String options, String message) {
    CliRun refused = replay(options);
    assertThat(refused.exit()).isEqualTo(2);
    assertThat(refused.err()).contains(message);
  }
}
