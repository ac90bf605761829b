package dev.tilechol.comm.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LaunchTest {
  private static final String SRUN = "SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=4 ";

  @ParameterizedTest
  @CsvSource({
    "SLURM_NTASKS=8 SLURM_PROCID=0, NONE, 0, 1, true",
    "SLURM_NTASKS=8 SLURM_PROCID=5 SLURM_STEP_NUM_TASKS=6, SRUN, 5, 6, true",
    SRUN + "PMI_RANK=0 PMI_SIZE=4 PALS_RANKID=0, SRUN, 0, 4, true",
    SRUN + "PMIX_RANK=0 PMIX_NAMESPACE=slurm.pmix.7.0, SRUN, 0, 4, true",
    SRUN + "PMIX_RANK=9 PMIX_NAMESPACE=prterun-n1-7@1, PMIX, 9, 10, false",
    SRUN + "PMI_RANK=9 PMI_SIZE=16 PALS_RANKID=0, PMI, 9, 16, true",
    SRUN + "OMPI_COMM_WORLD_RANK=3 OMPI_COMM_WORLD_SIZE=4 PMIX_RANK=3, OPEN_MPI, 3, 4, true",
    "PALS_RANKID=0 PALS_LOCAL_SIZE=12 PMIX_RANK=0, PALS, 0, 12, false",
    "PALS_RANKID=5 PMI_RANK=5 PMI_SIZE=8, PALS, 5, 8, true",
    "ALPS_APP_PE=2, ALPS, 2, 3, false",
    "PMI_ID=1 MPIRUN_NPROCS=4, PMI_PORT, 1, 4, true",
    "PMI_ID=0 MPI_LOCALNRANKS=2, PMI_PORT, 0, 2, false",
    "PMIX_RANK=0, PMIX, 0, 1, false",
    "TILECHOL_RANK=1 TILECHOL_SIZE=2, BY_HAND, 1, 2, true"
  })
  void theInnermostLauncherCounts(
      String variables, Launcher launcher, int rank, int size, boolean known) {
    assertThat(Launch.of(environment(variables), false))
        .isEqualTo(new Launch(launcher, rank, size, known));
  }

  @ParameterizedTest
  @CsvSource({
    "SLURM_NTASKS=4, NONE",
    "PMI_RANK=0 PMI_SIZE=4 PALS_RANKID=0, NONE",
    "PMIX_RANK=0 PMIX_NAMESPACE=slurm.pmix.7.0, NONE",
    "PMI_RANK=0 PMI_SIZE=4 MPI_LOCALNRANKS=4, PMI",
    "OMPI_COMM_WORLD_RANK=0 OMPI_COMM_WORLD_SIZE=4, OPEN_MPI"
  })
  void atSlurmsShellOnlyAnotherLauncherMakesRanks(String variables, Launcher launcher) {
    assertThat(Launch.of(environment(SRUN + variables), true).launcher()).isEqualTo(launcher);
  }

  @Test
  void aShellHasATerminalAndAnotherProcessGroup() {
    String own = "71 (java) S 70 71 70 34816 71";
    assertThat(SlurmTask.isShellOf("70 (ba) sh) S 9 70 70 34816 71", own)).isTrue();
    assertThat(SlurmTask.isShellOf("70 (timeout) S 9 70 9 0 -1", own)).isFalse();
    assertThat(SlurmTask.isShellOf(own, own)).isFalse();
  }

  @Test
  void aRankThatIsNotToldTheSizeAsksMpi() {
    var options = new JobOptions(TransportKind.AUTO, 1, null, JobOptions.DEFAULT_PEER_TIMEOUT);
    assertThat(options.transportFor(Launch.of(environment("PMIX_RANK=0"), false)))
        .isEqualTo(TransportKind.MPI);
    Launch third = Launch.of(environment("PMIX_RANK=2"), false);
    assertThat(third.allowsSize(2)).isFalse();
    assertThat(third.allowsSize(3)).isTrue();
    assertThat(third.allowsSize(64)).isTrue();
  }

  @Test
  void theDefaultPeerTimeoutOutlastsACollectionOfTheHeap() {
    assertThat(JobOptions.peerTimeoutFor(32L << 30)).hasSeconds(20);
    assertThat(JobOptions.peerTimeoutFor(200L << 30)).hasSeconds(100);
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
        .isThrownBy(() -> Launch.of(environment(variables), false))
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
    var launch = new Launch(launcher, 0, size, true);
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
