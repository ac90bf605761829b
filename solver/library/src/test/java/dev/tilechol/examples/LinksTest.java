package dev.tilechol.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LinksTest {
  private static final Path README = Path.of("../../README.md");
  private static final Pattern LINK = Pattern.compile("]\\(([^):#\\s]*)(?:#([^)]+))?\\)");

  private static List<Path> manual() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("../../docs"))) {
      return files.filter(file -> file.toString().endsWith(".md")).sorted().toList();
    }
  }

  static Stream<Path> pages() throws IOException {
    return Stream.concat(Stream.of(README, Path.of("../../CONTRIBUTING.md")), manual().stream());
  }

  @Test
  void theReadmeLeadsToEveryPage() throws IOException {
    for (Path page : manual()) {
      assertThat(README).content().contains("(docs/" + page.getFileName() + ")");
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyLinkLeadsToAFileAndItsHeading(Path page) throws IOException {
    String prose = Files.readString(page).replaceAll("(?s)```.*?```", "");
    for (var link : LINK.matcher(prose).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).as(link.group()).exists();
      if (link.group(2) != null) {
        assertThat(anchors(target)).as(link.group()).contains(link.group(2));
      }
    }
  }

  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(line -> line.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").strip())
        .map(heading -> heading.replace(' ', '-'))
        .toList();
  }
}
