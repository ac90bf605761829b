package dev.tilechol.cli.experiments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.cli.CliRun;
import dev.tilechol.lab.experiments.CommandRunner;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompareCommandTest {
  private final FakeMachine machine = new FakeMachine();

  @ParameterizedTest
  @CsvSource({
    "1, 2, 10, 0.5, b, B is faster",
    "2, 1, 4, 2, a, A is faster",
    "2, 2, 10, 1, neither, No difference shown.",
    "1, 2, 3, 0.5, neither, too few launches to show any"
  })
  void theVerdictFollowsTheTimes(
      int a, int b, int launches, double ratio, String faster, String verdict) throws IOException {
    CliRun run =
        machine.compare(
            "--a=factor --threads " + a, "--b=factor --threads " + b, "--launches=" + launches);

    assertThat(run.number("ratio")).isCloseTo(ratio, within(1e-12));
    assertThat(run.text("faster")).isEqualTo(faster);
    assertThat(run.text("enough_launches")).isEqualTo(String.valueOf(launches >= 4));
    assertThat(run.err()).contains(verdict);
    assertThat(machine.launched).hasSize(2 * launches);
  }

  @Test
  void aWholeCommandLineRunsAsGiven() throws IOException {
    String whole = "env A=1 '/my build/tilechol' loglik --value=\"it's\" --json";
    machine.compare("--a", whole, "--b", whole).fields();

    assertThat(machine.launched.getFirst().list())
        .containsExactly(
            "env", "A=1", "/my build/tilechol", "loglik", "--value=it's", "--json", "--quiet");
  }

  @Test
  void aLaunchWithoutOneTimedAnswerIsAnError() throws IOException {
    machine.behaviour = _ -> new CommandRunner.Outcome(0, "{\"seconds\":{\"total\":1}}\n", "");
    assertThat(machine.compare("--a=solve", "--b=solve").err()).contains("nothing to time");

    machine.behaviour =
        w -> new CommandRunner.Outcome(0, FakeMachine.answer(w).out().repeat(2), "");
    assertThat(machine.compare("--a=solve", "--b=solve").err()).contains("2 separate copies");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ` `                   | --a needs a command
          doctor                | --a must start with factor, solve
          factor --data 'a b    | never closed
          factor --checkpoint c | nothing to time
          """)
  void aMistakeCostsNoLaunch(String configuration, String message) throws IOException {
    CliRun run = machine.compare("--a", configuration, "--b", "factor");

    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains(message);
    assertThat(machine.launched).isEmpty();
  }
}
