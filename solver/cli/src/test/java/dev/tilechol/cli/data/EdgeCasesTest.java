package dev.tilechol.cli.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.cli.CliRun;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.inputs.table.ColumnFiles;
import dev.tilechol.inputs.table.Table;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Whole commands on small, awkward files. The answers are closed forms or from 50-digit arithmetic.
 */
class EdgeCasesTest {
  private static final Path CASES = Path.of("src", "test", "resources", "edge-cases");
  private static final String MODEL = " --value z --mean 0 --variance 1 ";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          duplicates.csv     | --range 1 --smoothness 1.5 --nugget 0.1    | -2.649886430284  | 26.07217781545 | 0
          date_line.csv      | --range 200 --smoothness 1.5 --nugget 0.01 | -6.801456086889  | 9.191564732172 | 0
          nugget_meaning.csv | --range 1 --nugget 0.25                    | 0.2231435513142  | 3.2            | 0
          hidden_pairs.csv   | --range 1 --tile-size 64                   | -0.9173502907742 | 1022.489837325 | 0
          missing.csv        | --range 1 --nugget 0.1                     | 0.03348371095248 | 4.397909155451 | 3
          """)
  void likelihoods(String file, String options, double logdet, double quadraticForm, int dropped) {
    CliRun run = run("loglik --json --data " + file + MODEL + options);
    // Ten times the default tolerance.
    assertThat(run.number("logdet")).isCloseTo(logdet, within(1e-7));
    assertThat(run.number("quadratic_form")).isCloseTo(quadraticForm, within(1e-7));
    assertThat(run.number("rows_dropped")).isEqualTo(dropped);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          factor --matrix asymmetric.mtx                   | 2 | asymmetric.mtx:5: the matrix is not symmetric
          factor --matrix truncated.mtx                    | 2 | promises 5 entries, and it ends after 3
          factor --matrix indefinite.mtx                   | 3 | row 2
          factor --data swapped.csv --variance 1 --range 1 | 2 | swapped.csv:2: column "lat" holds -105.3
          factor --data duplicates.csv --variance 1 --range 1 | 3 | lines 2 and 4
          fit --data constant.csv --value z                | 2 | constant
          """)
  void refusals(String command, int exit, String message) {
    CliRun run = run(command);
    assertThat(run.exit()).isEqualTo(exit);
    assertThat(run.err().replace("constant.csv", "")).contains(message);
  }

  @Test
  void aLooselyWrittenMatrixSolves() {
    run("solve --matrix loose.mtx --rhs rhs.mtx --out OUT");
    assertThat(ColumnFiles.read(output(), 3)[0])
        .containsExactly(new double[] {1, 2, 3}, within(1e-14));
  }

  @Test
  void everyNameForTheDateLineIsOnePlace() {
    run(
        "predict --data date_line.csv --at date_line_sites.csv --out OUT"
            + MODEL
            + "--range 200 --smoothness 1.5 --nugget 0.01");
    Table table = Table.read(output(), List.of());
    assertThat(table.column("lon").numbers()).containsExactly(180, -180, 540);
    for (double mean : table.column("mean").numbers()) {
      assertThat(mean).isCloseTo(1.5296039922, within(1e-8));
    }
  }

  @Test
  void theNuggetIsNoiseAndNoPartOfTheField() {
    run(
        "predict --data nugget_meaning.csv --at nugget_meaning.csv --out OUT"
            + MODEL
            + "--range 1 --nugget 0.25");
    double[] row =
        Arrays.stream(ColumnFiles.read(output(), 1)).mapToDouble(column -> column[0]).toArray();
    assertThat(row)
        .containsExactly(
            new double[] {0, 0, 2, 1.6, Math.sqrt(0.2), Math.sqrt(0.45)}, within(1e-14));
  }

  private Source output() {
    return Source.of(folder.resolve("out.csv"));
  }

  private CliRun run(String command) {
    return CliRun.of(
        Arrays.stream(command.split(" ", -1))
            .map(
                word ->
                    word.equals("OUT")
                        ? folder.resolve("out.csv")
                        : word.matches(".*\\.(csv|mtx)") ? CASES.resolve(word) : word)
            .toArray());
  }
}
