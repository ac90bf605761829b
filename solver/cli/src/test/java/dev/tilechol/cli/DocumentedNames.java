package dev.tilechol.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The Java names that the manual shows, and those that the changelog has taken back. */
final class DocumentedNames {
  private static final Pattern JAVA_BLOCK = Pattern.compile("(?s)```java\n(.*?)```");
  private static final Pattern CODE_SPAN = Pattern.compile("`([^`\n]+)`");
  private static final Pattern JAVA_SPAN =
      Pattern.compile("`([A-Z][a-z]|[a-z]+[A-Z]|\\w+\\()[^`\n]*`");
  private static final Pattern IDENTIFIER = Pattern.compile("((?:new )?[A-Za-z]\\w*)");
  private static final Pattern WITHDRAWAL =
      Pattern.compile("(?m)^- (?:Removed|Replaced) ((?:.|\n  )*?)Upgrade:\\s+\\w");

  private DocumentedNames() {}

  /** The names in the README and the pages under docs. */
  static Set<String> inManual(Path project) throws IOException {
    Set<String> names = in(Files.readString(project.resolve("README.md")));
    try (Stream<Path> files = Files.walk(project.resolve("docs"))) {
      for (Path page : files.filter(file -> file.toString().endsWith(".md")).toList()) {
        names.addAll(in(Files.readString(page)));
      }
    }
    return names;
  }

  /** The identifiers in a page's Java, and in the code of each paragraph that speaks of Java. */
  static Set<String> in(String page) {
    Set<String> names = new HashSet<>();
    matches(JAVA_BLOCK, page).forEach(code -> names.addAll(matches(IDENTIFIER, code)));
    for (String paragraph : page.replaceAll("(?s)```.*?```", "").split("\n\n", -1)) {
      if (JAVA_SPAN.matcher(paragraph).find()) {
        matches(CODE_SPAN, paragraph).forEach(code -> names.addAll(matches(IDENTIFIER, code)));
      }
    }
    return names;
  }

  /**
   * What the newest version's entries name between "Removed" or "Replaced" and their "Upgrade:".
   * Other entries name options too, but take nothing away.
   */
  static Set<String> withdrawnBy(String changelog) {
    Set<String> names = new HashSet<>();
    Stream.of(changelog.split("(?m)^## ", -1))
        .skip(1)
        .limit(1)
        .flatMap(newest -> matches(WITHDRAWAL, newest).stream())
        .forEach(entry -> names.addAll(matches(CODE_SPAN, entry)));
    return names;
  }

  private static List<String> matches(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1)).toList();
  }
}
