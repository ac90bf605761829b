package dev.tilechol.cli.options;

import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.instrumentation.api.Progress;
import java.util.function.Consumer;

/** Shows how far a factorization has come: as a bar on a terminal, and now and then in a log. */
final class ProgressDisplay implements Consumer<Progress> {
  private static final int BAR_WIDTH = 30;
  private static final double FIRST_BAR_SECONDS = 1;
  private static final double BAR_INTERVAL_SECONDS = 0.2;
  private static final double LINE_INTERVAL_SECONDS = 5;

  private final Console console;
  private double lastElapsed = Double.POSITIVE_INFINITY;
  private double due;

  ProgressDisplay(Console console) {
    this.console = console;
  }

  @Override
  public synchronized void accept(Progress progress) {
    double elapsed = progress.elapsedSeconds();
    boolean bar = console.isTerminal();
    if (elapsed < lastElapsed) {
      // Time went back, so another factorization has begun.
      due = bar ? FIRST_BAR_SECONDS : LINE_INTERVAL_SECONDS;
    }
    lastElapsed = elapsed;
    if (elapsed >= due && (bar || progress.fraction() < 1)) {
      // Lines thin out, so that the log of a long run stays short.
      due = elapsed + (bar ? BAR_INTERVAL_SECONDS : Math.max(LINE_INTERVAL_SECONDS, elapsed / 4));
      console.status(line(progress, bar));
    }
  }

  private static String line(Progress progress, boolean bar) {
    var line = new StringBuilder("factoring: ");
    if (bar) {
      int done = Math.clamp((int) (progress.fraction() * BAR_WIDTH), 0, BAR_WIDTH);
      line.append('[').repeat('#', done).repeat('.', BAR_WIDTH - done).append("] ");
    }
    line.append((int) (100 * progress.fraction()))
        .append("% after ")
        .append(Formatting.seconds(Math.rint(progress.elapsedSeconds())));
    if (Double.isFinite(progress.secondsLeft())) {
      line.append(", about ")
          .append(Formatting.seconds(Math.ceil(progress.secondsLeft())))
          .append(" left");
    }
    return line.toString();
  }
}
