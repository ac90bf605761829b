package dev.tilechol.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class SnippetsTest {
  private static final Pattern BLOCK = Pattern.compile("```java\\n(.*?)```", Pattern.DOTALL);
  private static final Path EXAMPLES =
      Path.of("src/test/java/dev/tilechol/examples/LibraryExamplesTest.java");

  @Test
  void everyJavaBlockForUsersIsPartOfATestedExample() throws IOException {
    String tested = squeezed(Files.readString(EXAMPLES).replaceAll("(?s)assertThat\\(.*?;", ""));
    List<String> blocks = new ArrayList<>();
    for (Path page :
        List.of(
            Path.of("../../README.md"),
            Path.of("../../docs/library.md"),
            Path.of("../../docs/models.md"))) {
      if (Files.exists(page)) {
        BLOCK
            .matcher(Files.readString(page))
            .results()
            .forEach(block -> blocks.add(block.group(1)));
      }
    }
    assertThat(blocks).isNotEmpty();
    for (String block : blocks) {
      assertThat(tested.contains(squeezed(block))).as("%s is in %s", block, EXAMPLES).isTrue();
    }
  }

  private static String squeezed(String code) {
    return code.replaceAll("\\s+", "");
  }
}
