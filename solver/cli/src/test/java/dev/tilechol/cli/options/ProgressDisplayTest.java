package dev.tilechol.cli.options;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.StandardOutput;
import dev.tilechol.instrumentation.api.Progress;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class ProgressDisplayTest {
  private final StringWriter err = new StringWriter();

  private Console console(boolean terminal, int processRank) {
    return new Console(
        InputStream.nullInputStream(),
        new StandardOutput(OutputStream.nullOutputStream(), false),
        new PrintWriter(err),
        terminal,
        processRank);
  }

  private static void runFor(int seconds, ProgressDisplay display) {
    for (int t = 0; t <= seconds; t++) {
      display.accept(new Progress((double) t / seconds, t, seconds - t));
    }
  }

  @Test
  void aLogGetsALineNowAndThen() {
    runFor(36_000, new ProgressDisplay(console(false, 0)));

    assertThat(err.toString().lines())
        .hasSizeBetween(20, 50)
        .startsWith("factoring: 0% after 5 s, about 10 h left");
  }

  @Test
  void eachFactorizationIsSilentWhileItIsShort() {
    var display = new ProgressDisplay(console(false, 0));
    runFor(4, display);
    runFor(4, display);
    assertThat(err.toString()).isEmpty();

    runFor(8, display);
    assertThat(err.toString()).isEqualTo("factoring: 62% after 5 s, about 3 s left\n");
  }

  @Test
  void onATerminalAWarningTakesTheBarsPlace() {
    Console console = console(true, 0);
    new ProgressDisplay(console).accept(new Progress(0.1, 2, Double.NaN));
    console.warn("mind this");

    assertThat(err.toString())
        .isEqualTo(
            "\r\u001b[Kfactoring: [###"
                + ".".repeat(27)
                + "] 10% after 2 s\r\u001b[Kwarning: mind this\n");
  }

  @Test
  void quietRunsAndOtherRanksShowNothing() {
    Console quiet = console(false, 0);
    quiet.beQuiet();
    runFor(60, new ProgressDisplay(quiet));
    runFor(60, new ProgressDisplay(console(false, 1)));

    assertThat(err.toString()).isEmpty();
  }
}
