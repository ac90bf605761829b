package dev.tilechol.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares docs/commands.md with what the command accepts and prints. */
class ReferenceTest {
  /** The page's sections, by their headings in lower case. */
  private static final Map<String, String> SECTIONS = new HashMap<>();

  @BeforeAll
  static void readPage() throws IOException {
    for (String section : Files.readString(Path.of("../../docs/commands.md")).split("\n## ", -1)) {
      SECTIONS.put(section.lines().findFirst().orElseThrow().toLowerCase(Locale.ROOT), section);
    }
  }

  private static List<String> matches(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }

  /** The options in the first column of a section's tables, as in "--grid N". */
  private static List<String> optionsIn(String section) {
    String firstColumn = String.join(" ", matches("(?m)^\\| (`--.*?) \\| ", section));
    return matches("`(.*?)`", firstColumn.replace("\\|", "|"));
  }

  @Test
  void everyCommandHasASectionAndNoOtherDoes() {
    assertThat(matches("`(\\w+)`", String.join(" ", SECTIONS.keySet())))
        .containsExactlyInAnyOrderElementsOf(Commands.names());
  }

  @ParameterizedTest
  @MethodSource("dev.tilechol.cli.Commands#names")
  void aCommandsSectionLeadsToExactlyItsOptions(String command) {
    String section = SECTIONS.get("`" + command + "`");
    var documented = new ArrayList<>(optionsIn(section));
    for (String topic : matches("\\(#(\\w+)-options\\)", section)) {
      documented.addAll(optionsIn(SECTIONS.get(topic + " options")));
    }

    List<String> accepted =
        CommandParser.whole().getSubcommands().get(command).getCommandSpec().options().stream()
            .map(o -> o.longestName() + (o.arity().max() == 0 ? "" : " " + o.paramLabel()))
            .toList();
    assertThat(documented).containsExactlyInAnyOrderElementsOf(accepted);
  }

  @ParameterizedTest
  @MethodSource
  void everyKeyOfAResultIsListed(String arguments) {
    CliRun run = CliRun.withInput("x,y,z\n0,0,1\n1,0,3\n0,2,2\n", (Object[]) arguments.split(" "));

    List<String> listed = matches("`([a-z_]+)`", SECTIONS.get("output"));
    for (String path : run.fields().keySet()) {
      assertThat(listed).containsAll(matches("([a-z_]+)", path));
    }
  }

  static List<String> everyKeyOfAResultIsListed() {
    return List.of(
        "factor --grid 9 --dry-run --json",
        "solve --grid 9 --rhs ones --refine --anisotropy 2,0 --json",
        "loglik --data - --value z --variance 1 --range 1 --json",
        "validate --data - --value z --variance 1 --range 1 --folds 3 --json");
  }
}
