package dev.tilechol.inputs.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.LimitException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
  @TempDir Path folder;

  /** Writes half a file, says so, and waits. */
  static final class Stalled {
    private Stalled() {}

    public static void main(String[] arguments) {
      OutputFile.at(Path.of(arguments[0]))
          .write(
              out -> {
                out.write(new byte[200_000]);
                System.out.println("writing");
                out.write(System.in.read());
              });
    }
  }

  @Test
  void checkingLeavesNoTrace() {
    var _ = OutputFile.at(folder.resolve("a.csv"));
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void refusesWhatCannotBeWritten() {
    for (Path path :
        new Path[] {folder, folder.resolve("none/a.csv"), folder.resolve("a".repeat(300))}) {
      assertThatThrownBy(() -> OutputFile.at(path))
          .isInstanceOf(BadInputException.class)
          .hasMessageStartingWith(path.toString());
    }
  }

  @Test
  void replacesWhatALinkPointsToAndKeepsItsPermissions() throws IOException {
    Path file = Files.writeString(folder.resolve("a"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("a"));
    OutputFile output = OutputFile.at(link);
    output.writeText(text -> text.write("first"));
    output.writeText(text -> text.write("né"));
    assertThat(link).isSymbolicLink();
    assertThat(Files.readString(file)).isEqualTo("né");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-r-----");
  }

  @Test
  void aFullDiskLeavesTheEarlierFileAlone() throws IOException {
    Path file = Files.writeString(folder.resolve("a"), "old");
    OutputFile.Contents<OutputStream> failing =
        out -> {
          out.write(new byte[200_000]);
          throw new IOException("No space left on device");
        };
    assertThatThrownBy(() -> OutputFile.at(file).write(failing))
        .isInstanceOfSatisfying(
            LimitException.class,
            e -> assertThat(e.resource()).isEqualTo(LimitException.Resource.DISK));
    assertThat(folder.toFile().list()).containsExactly("a");
    assertThat(file).hasContent("old");
  }

  @Test
  void aSignalLeavesTheEarlierFileAlone() throws IOException, InterruptedException {
    Path file = Files.writeString(folder.resolve("a"), "old");
    Process child = Child.start(Stalled.class, file.toString());
    assertThat(child.inputReader().readLine()).isEqualTo("writing");
    assertThat(folder.toFile().list()).hasSize(2);
    // The handle sends SIGTERM alone; the process would also close the pipe that the child waits
    // on.
    assertThat(child.toHandle().destroy()).isTrue();
    assertThat(child.waitFor()).isEqualTo(128 + 15);
    assertThat(folder.toFile().list()).containsExactly("a");
    assertThat(file).hasContent("old");
  }
}
