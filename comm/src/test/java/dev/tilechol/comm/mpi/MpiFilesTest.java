package dev.tilechol.comm.mpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MpiFilesTest {
  @TempDir Path prefix;

  @ParameterizedTest
  @CsvSource({
    "libmpi.so, OMPI_COMM_WORLD_SIZE, PATH, bin",
    "libmpi.so.80, OMPI_COMM_WORLD_SIZE, PATH, bin",
    "libmpi.so, PMI_ID, LD_LIBRARY_PATH, lib",
    "libmpi.so.80, PMIX_RANK, LD_LIBRARY_PATH, lib",
    "libmpich.so, PALS_RANKID, CRAY_LD_LIBRARY_PATH, lib"
  })
  void aModulesLibraryComesBeforeTheSystems(
      String name, String launcher, String variable, String folder) throws IOException {
    Path library = create("lib/" + name);
    assertThat(create("bin/mpirun").toFile().setExecutable(true)).isTrue();
    var environment = Map.of(launcher, "1", variable, prefix.resolve(folder).toString());
    assertThat(MpiFiles.candidates(environment)).startsWith(library.toString());
  }

  @Test
  void aLinkToTheOtherFamilyIsPassedOver() throws IOException {
    Path link = Files.createSymbolicLink(prefix.resolve("libmpi.so"), create("libmpi.so.40.30.4"));
    assertThat(MpiFiles.candidates(Map.of("PMI_RANK", "0", "LD_LIBRARY_PATH", prefix.toString())))
        .doesNotContain(link.toString());
    assertThat(MpiFiles.candidates(Map.of("LD_LIBRARY_PATH", prefix.toString())))
        .contains(link.toString());
  }

  private Path create(String name) throws IOException {
    Files.createDirectories(prefix.resolve(name).getParent());
    return Files.createFile(prefix.resolve(name));
  }
}
