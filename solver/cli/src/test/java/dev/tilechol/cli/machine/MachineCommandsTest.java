package dev.tilechol.cli.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.cli.CliRun;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MachineCommandsTest {
  @TempDir private Path folder;

  /** The bounds hold on a machine of any speed: an emulated link never delivers early. */
  @Test
  void networkFindsAnEmulatedLinkAndClock() {
    CliRun run =
        CliRun.of(
            "network",
            "--ranks",
            2,
            "--json",
            "--perturb",
            "latency=100us",
            "--perturb",
            "bandwidth=100MB/s",
            "--perturb",
            "clock=1:250ms");

    assertThat(run.number("latency_seconds")).isGreaterThanOrEqualTo(100e-6);
    assertThat(run.number("bytes_per_second")).isPositive().isLessThanOrEqualTo(100e6);
    assertThat(run.number("clocks.offset_seconds"))
        .isCloseTo(0.25, within(run.number("clocks.error_seconds")));
    assertThat(run.fields())
        .containsKeys(
            "fits.ranks.max_rate.held_out_error",
            "fits.threads.postal.bytes_per_second",
            "guidelines.3.checks",
            "all_to_all.crossover_bytes",
            "neighbourhood.setup_seconds",
            "late_rank.1.aware_route");
    assertDocumented(run);
  }

  @Test
  void tuneWritesAProfileThatARunOnThisMachineTakesWithoutAWarning() {
    Path profile = folder.resolve("profile.json");
    CliRun run =
        CliRun.of("tune", "--ranks", 2, "--threads", 1, "--grid", 4096, "--out", profile, "--json");
    assertThat(run.text("profile")).isEqualTo(profile.toString());
    assertDocumented(run);

    CliRun factor =
        CliRun.of("factor", "--grid", 300, "--ranks", 2, "--profile", profile, "--quiet");
    assertThat(factor.exit()).isZero();
    assertThat(factor.err()).isEmpty();
  }

  @Test
  void aGridWhoseCoordinatesCannotFitIsRefusedAtOnce() {
    for (String command : List.of("tune", "factor")) {
      CliRun run = CliRun.of(command, "--grid", 2_000_000_000);
      assertThat(run.exit()).isEqualTo(4);
      assertThat(run.err()).contains("need 96 GB");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "network --ranks 1 | --ranks must be from 2",
        "network --threads 0 | --threads must be from 1",
        "network --perturb slow-rank=1:4 | no tasks run here",
        "network --perturb latency=1ms@0-0.5 | with no @",
        "network --perturb clock=9:1ms | the ranks are 0 to 3",
        "network --profile missing.json | missing.json",
        "tune --grid 100 | --grid must be at least 4096",
        "tune --out no/such/folder.json | its folder does not exist"
      })
  void badOptionsAreRefusedBeforeAnyMeasurement(String command, String message) {
    CliRun run = CliRun.of((Object[]) command.split(" "));
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains(message).doesNotContain("Timing");
  }

  private static void assertDocumented(CliRun run) {
    Set<String> keys = new TreeSet<>();
    run.fields().keySet().forEach(path -> keys.addAll(List.of(path.split("\\.(\\d+\\.?)?", 0))));
    keys.removeAll(List.of("version", "total"));
    assertThat(Path.of("../../docs/tuning.md"))
        .content()
        .contains(keys.stream().map(key -> "`" + key + "`").toList());
  }
}
