package dev.tilechol.cli.data;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UserFilesTest {
  @TempDir Path folder;
  private final UserFiles files =
      new UserFiles(InputStream::nullInputStream, OutputStream::nullOutputStream);

  @Test
  void noNameForAnInputServesAsAnOutput() throws IOException {
    Path input = Files.writeString(folder.resolve("a.csv"), "1");
    files.input(input);
    for (Path alias :
        List.of(
            folder.resolve("./a.csv"),
            Files.createSymbolicLink(folder.resolve("soft.csv"), input),
            Files.createLink(folder.resolve("hard.csv"), input))) {
      assertThatThrownBy(() -> files.output(alias)).hasMessageContaining("overwrite an input");
    }
  }

  @Test
  void theOutputMayBeNamedFirst() throws IOException {
    Path input = Files.writeString(folder.resolve("a.csv"), "1");
    files.output(input);
    assertThatThrownBy(() -> files.input(input)).hasMessageContaining("overwrite an input");
  }

  @Test
  void twoOutputsCannotShareAName() {
    files.output(folder.resolve("new.csv"));
    assertThatThrownBy(() -> files.output(folder.resolve("./new.csv")))
        .hasMessageContaining("two outputs");
  }

  @Test
  void standardInputIsReadOnce() {
    files.input(Path.of("-"));
    assertThatThrownBy(() -> files.input(Path.of("-"))).hasMessageContaining("only one file");
  }
}
