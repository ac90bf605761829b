package dev.tilechol.comm.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tilechol.comm.endpoint.JobFailure;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MpiLibraryTest {
  @Test
  void aMissingLibraryIsNamedWithWhatToInstall() {
    assertThatExceptionOfType(JobFailure.class)
        .isThrownBy(() -> MpiLibrary.find(Map.of(MpiLibrary.VARIABLE, "absent/libmpi.so"), 0))
        .withMessageContainingAll("absent/libmpi.so", "install Open MPI or MPICH")
        .satisfies(failure -> assertThat(failure.exitCode()).isEqualTo(5));
  }

  @Test
  void aLibraryOfAnotherKindIsRefused() {
    Path other = Path.of(System.getProperty("java.home"), "lib", System.mapLibraryName("zip"));
    assertThatExceptionOfType(JobFailure.class)
        .isThrownBy(() -> MpiLibrary.find(Map.of(MpiLibrary.VARIABLE, other.toString()), 0))
        .withMessageContaining("is not a library of MPI");
  }
}
