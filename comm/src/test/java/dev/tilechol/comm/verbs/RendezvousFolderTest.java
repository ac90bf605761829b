package dev.tilechol.comm.verbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RendezvousFolderTest {
  @TempDir Path parent;

  @Test
  void whatEarlierRunsLeftBehindIsNeverBelieved() throws Exception {
    Path folder = parent.resolve("meet");
    meet(folder, 4, (byte) 10);
    meet(folder, 3, (byte) 20);
    Files.write(folder.resolve("tilechol-rank-2.1"), new byte[] {0});

    assertThatThrownBy(
            () -> new RendezvousFolder(folder, 0, 3, Duration.ZERO).allGather(new byte[1]))
        .hasMessageContaining("rank 1 of 3 did not come");
    meet(folder, 3, (byte) 30).forEach(RendezvousFolder::close);
    assertThat(folder.toFile().list()).containsExactly("tilechol-rank-3.1");
  }

  @Test
  void onlyTheOwnerCanReadTheAddresses() throws Exception {
    Path folder = parent.resolve("meet");
    meet(folder, 2, (byte) 0);
    assertThat(permissions(folder)).isEqualTo("rwx------");
    assertThat(permissions(folder.resolve("tilechol-rank-1.1"))).isEqualTo("rw-------");
  }

  @Test
  void aFolderThatCannotBeMadeIsNamed() throws IOException {
    Path file = Files.createFile(parent.resolve("file"));
    assertThatThrownBy(() -> new RendezvousFolder(file, 0, 2, Duration.ZERO).allGather(new byte[1]))
        .hasMessageContaining("cannot use the rendezvous folder " + file);
  }

  /** Checks that every rank gets every rank's bytes of this run, and leaves the files. */
  private static List<RendezvousFolder> meet(Path folder, int size, byte run)
      throws InterruptedException, ExecutionException {
    List<RendezvousFolder> ranks = new ArrayList<>();
    List<byte[]> given = new ArrayList<>();
    List<Callable<List<byte[]>>> calls = new ArrayList<>();
    for (int rank = 0; rank < size; rank++) {
      var rendezvous = new RendezvousFolder(folder, rank, size, Duration.ofMinutes(1));
      byte[] own = {run, (byte) rank};
      ranks.add(rendezvous);
      given.add(own);
      calls.add(() -> rendezvous.allGather(own));
    }
    try (var threads = Executors.newFixedThreadPool(size)) {
      for (Future<List<byte[]>> got : threads.invokeAll(calls)) {
        assertThat(got.get()).containsExactlyElementsOf(given);
      }
    }
    return ranks;
  }

  private static String permissions(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }
}
