package dev.tilechol.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class UsageTest {
  static List<String> commands() {
    return Commands.names();
  }

  @Test
  void theBareCommandListsEverySubcommand() {
    CliRun run = CliRun.of();

    assertThat(run.exit()).isZero();
    commands().forEach(name -> assertThat(run.out()).contains("\n  " + name + " "));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void everyHelpEndsWithExamplesThatParse(String command) {
    CliRun run = CliRun.of(command, "--help");
    assertThat(run.exit()).isZero();
    assertThat(run.out()).contains("\nExamples:\n");

    String footer = run.out().substring(run.out().indexOf("\nExamples:\n")).replace("\\\n", " ");
    List<String> examples = footer.lines().filter(line -> line.contains("tilechol ")).toList();
    assertThat(examples).isNotEmpty();
    for (String example : examples) {
      String[] words =
          example.replaceFirst(".*?tilechol ", "").replaceAll("'.*?'", "quoted").split(" +");
      assertThat(CommandParser.whole().parseArgs(words).hasSubcommand()).as(example).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          factr                                  | no command "factr". Did you mean factor?
          --json factor                          | a command must come before --json
          factor --tolerence 1e-6                | no option --tolerence. Did you mean --tolerance?
          factor --tol=1e-6                      | no option --tol. Did you mean --tolerance?
          factor --gird 9                        | Did you mean --grid?
          factor -grid 9                         | Did you mean --grid?
          factor --tile_size 9                   | Did you mean --tile-size?
          factor --colour                        | no option --colour. See `tilechol factor --help`
          factor a.mtx                           | "a.mtx" belongs to no option
          factor --grid                          | --grid needs a value, as in --grid N
          factor --grid --json                   | --grid needs a value
          factor --grid 9 --grid 16              | --grid is given more than once
          factor --json=maybe                    | --json takes no value
          factor --grid 2.5                      | --grid must be a whole number, not "2.5"
          factor --grid 1e10                     | --grid must be at most 2,147,483,647
          factor --grid 0                        | --grid must have at least 1 point
          factor --dimensions 4                  | --dimensions must be 1, 2 or 3
          factor --range -1                      | --range must be positive
          factor --range NaN                     | --range must be a finite number, not "NaN"
          factor --range 0,5                     | --range must be a number with a decimal point
          factor --nugget=-1                     | --nugget must be zero or more
          factor --tolerance 1                   | --tolerance must be at least 0 and below 1
          factor --tile-size 0                   | --tile-size must be at least 1
          factor --threads 0                     | --threads must be at least 1
          factor --peer-timeout 0                | --peer-timeout must be positive
          factor --kernel custom                 | must be matern, exponential, gaussian, wendland or spherical
          factor --anisotropy 2                  | --anisotropy must be a ratio and an angle
          factor --process-grid 4                | --process-grid must be two whole numbers
          factor --ranks 3 --process-grid 2x2    | --process-grid
          factor --perturb latency=soon          | --perturb
          factor --memory 1g                     | --memory works through the tilechol launcher
          factor --kernel gaussian --smoothness 2 | --smoothness belongs to the matern kernel
          factor --time-scale 2                  | --time-scale needs a column of times
          factor --grid 9 --matrix a.mtx         | Give only one
          factor --matrix a.mtx --nugget 1       | --nugget has no effect with --matrix
          factor --grid 9 --coords a,b           | --coords has no effect without --data
          factor --data a.csv --dimensions 3     | --dimensions has no effect with --data
          factor --data a.csv --covariates h     | --covariates has no effect
          factor --matrix missing.mtx            | missing.mtx:
          solve --grid 9                         | solve needs --rhs
          solve --rhs ones                       | solve needs a matrix
          solve --rhs ones --grid 9 --out x.doc  | x.doc
          solve --rhs ones --factor a --refine   | --refine needs the matrix
          solve --rhs ones --factor a --range 1  | --range has no effect with --factor alone
          solve --rhs ones --factor a --tolerance 0 | --tolerance has no effect with --factor
          solve --rhs ones --factor a --accuracy 1e-6 | --accuracy has no effect with --factor
          solve --rhs ones --factor a --factorization flat | --factorization has no effect with --factor
          solve --rhs ones --factor a --report r | --report has no effect with --factor
          """)
  void aMistakeGetsOneLineThatSaysWhatIsWrong(String arguments, String message) {
    CliRun run = CliRun.of((Object[]) arguments.split(" "));

    assertThat(run.err()).startsWith("error: ").contains(message).hasLineCount(1);
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
  }
}
