package dev.tilechol.cli.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.cli.CliRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The page's figures come from a dense computation in NumPy. */
class ModelsPageTest {
  private static final Pattern EXAMPLE =
      Pattern.compile(
          "(?s)```sh\nprintf '(.*?)' \\|\\s+./tilechol (.*?) \\\\\\s+'(.*?)'\n```\n\n(.*?)\n\n");

  @Test
  void eachExampleGivesTheTableBelowIt() throws IOException {
    List<MatchResult> examples =
        EXAMPLE.matcher(Files.readString(Path.of("../../docs/models.md"))).results().toList();

    assertThat(examples).hasSize(3);
    for (MatchResult example : examples) {
      String words = example.group(2).replace("examples/", "../../examples/").replace(' ', '\t');
      Object[] arguments = (words + "\t" + example.group(3)).split("\t");
      CliRun run = CliRun.withInput(example.group(1).replace("\\n", "\n"), arguments);
      List<List<String>> got = run.out().lines().map(line -> List.of(line.split(","))).toList();
      List<String[]> shown =
          example
              .group(4)
              .lines()
              .filter(line -> !line.contains("---"))
              .map(line -> line.substring(2).split(" \\| ?"))
              .toList();

      assertThat(got).as(run.err()).hasSameSizeAs(shown);
      for (int row = 1; row < shown.size(); row++) {
        assertThat(got.get(row)).contains(shown.get(row)[0]);
        for (int c = 1; c < shown.getFirst().length; c++) {
          String cell = got.get(row).get(got.getFirst().indexOf(shown.getFirst()[c]));
          assertThat(Double.parseDouble(cell))
              .isCloseTo(Double.parseDouble(shown.get(row)[c]), within(5e-4));
        }
      }
    }
  }
}
