package dev.tilechol.comm.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tilechol.comm.job.Launch.Launcher;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LaunchTest {
  @ParameterizedTest
  @CsvSource({
    "SLURM_NTASKS=8 SLURM_PROCID=0, NONE, 0, 1",
    "SLURM_NTASKS=8 SLURM_PROCID=5 SLURM_STEP_NUM_TASKS=6, SRUN, 5, 6",
    "SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=2 PMI_RANK=9 PMI_SIZE=16, PMI, 9, 16",
    "SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=2 OMPI_COMM_WORLD_RANK=3 OMPI_COMM_WORLD_SIZE=4, OPEN_MPI, 3, 4",
    "TILECHOL_RANK=1 TILECHOL_SIZE=2, BY_HAND, 1, 2"
  })
  void theInnermostLauncherCounts(String variables, Launcher launcher, int rank, int size) {
    assertThat(Launch.of(environment(variables))).isEqualTo(new Launch(launcher, rank, size));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "TILECHOL_RANK=1",
        "TILECHOL_SIZE=2",
        "TILECHOL_RANK=2 TILECHOL_SIZE=2",
        "TILECHOL_RANK=one TILECHOL_SIZE=2"
      })
  void aRankOutsideItsJobIsRefused(String variables) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Launch.of(environment(variables)))
        .withMessageContainingAll("TILECHOL_RANK", "TILECHOL_SIZE");
  }

  @ParameterizedTest
  @CsvSource({
    "AUTO, 3, , NONE, 1, LOOPBACK",
    "AUTO, 1, , OPEN_MPI, 1, LOOPBACK",
    "AUTO, 1, , SRUN, 2, MPI",
    "AUTO, 1, meet, BY_HAND, 2, VERBS",
    "VERBS, 1, , PMI, 2, VERBS",
    "AUTO, 2, , OPEN_MPI, 2, ",
    "AUTO, 1, , BY_HAND, 2, ",
    "MPI, 1, meet, OPEN_MPI, 2, "
  })
  void theTransportFollowsTheLaunchOrTheOptionsAreRefused(
      TransportKind asked, int ranks, Path folder, Launcher launcher, int size, TransportKind got) {
    var options = new JobOptions(asked, ranks, folder, JobOptions.DEFAULT_PEER_TIMEOUT);
    var launch = new Launch(launcher, 0, size);
    if (got == null) {
      assertThatIllegalArgumentException().isThrownBy(() -> options.transportFor(launch));
    } else {
      assertThat(options.transportFor(launch)).isEqualTo(got);
    }
  }

  private static Map<String, String> environment(String variables) {
    return Arrays.stream(variables.split(" "))
        .map(pair -> pair.split("="))
        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
  }
}
