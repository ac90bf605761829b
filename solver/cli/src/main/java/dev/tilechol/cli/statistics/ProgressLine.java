package dev.tilechol.cli.statistics;

import dev.tilechol.cli.frame.Console;
import java.util.concurrent.TimeUnit;

/** Progress over many factorizations: often on a terminal, and now and then in a log. */
final class ProgressLine {
  private final Console console;
  private final long intervalNanos;
  private long lastNanos = System.nanoTime();

  ProgressLine(Console console) {
    this.console = console;
    intervalNanos = TimeUnit.MILLISECONDS.toNanos(console.isTerminal() ? 200 : 5000);
  }

  void show(String text) {
    long now = System.nanoTime();
    if (now - lastNanos >= intervalNanos) {
      lastNanos = now;
      console.status(text);
    }
  }
}
