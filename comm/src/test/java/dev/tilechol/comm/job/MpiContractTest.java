package dev.tilechol.comm.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MpiContractTest {
  private static final Map<String, String> ON_THIS_HOST_ALONE =
      Map.of(
          "OMPI_ALLOW_RUN_AS_ROOT", "1",
          "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1",
          "OMPI_MCA_rmaps_base_oversubscribe", "1",
          "PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe",
          "OMPI_MCA_oob_tcp_if_include", "lo",
          "OMPI_MCA_btl_tcp_if_include", "lo",
          "UCX_TLS", "self,sm",
          "MPIEXEC_TIMEOUT", "180");

  @Test
  void holdsOverTheInstalledMpi() throws IOException, InterruptedException {
    Programs.note(
        "clusters",
        "runs over each family of MPI, over verbs and under Slurm. .ci/clusters installs those and runs them.");
    if (!Programs.isInstalled("mpirun")) {
      Programs.leaveOut("mpi", "the tests of the MPI transport, since mpirun is not installed.");
    }
    var mpirun =
        new ProcessBuilder(
            "mpirun",
            "-np",
            "2",
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            System.getProperty("java.class.path"),
            Contract.class.getName(),
            "auto");
    mpirun.environment().putAll(ON_THIS_HOST_ALONE);
    assertThat(Programs.run(mpirun))
        .contains("rank 0 kept the contract", "rank 1 kept the contract with and without a window");
  }
}
