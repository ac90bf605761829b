package dev.tilechol.cli.frame;

import java.io.InputStream;
import java.io.PrintWriter;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The user's side of a run: the three standard streams. Of the processes of a job only the leading
 * one speaks, except to report a failure. No control character of a text gets through. Any thread
 * may call.
 */
public final class Console {
  private static final String ERASE_LINE = "\r\u001b[K";

  private final InputStream in;
  private final StandardOutput out;
  private final PrintWriter err;
  private final boolean terminal;
  private final Set<String> warnings = new LinkedHashSet<>();
  private final long startNanos = System.nanoTime();
  private int processRank;
  private boolean joined;
  private boolean quiet;
  private boolean statusShown;
  private RowNames rowNames = RowNames.ofGrid();

  /** The console of the process to which the launcher, if any, gave this rank. */
  public Console(
      InputStream in, StandardOutput out, PrintWriter err, boolean terminal, int processRank) {
    this.in = in;
    this.out = out;
    this.err = err;
    this.terminal = terminal;
    this.processRank = processRank;
  }

  /** When the command began, by {@link System#nanoTime}. */
  public long startNanos() {
    return startNanos;
  }

  public InputStream in() {
    return in;
  }

  public StandardOutput out() {
    return out;
  }

  /** Whether standard error is a terminal, where a status line can be rewritten. */
  public boolean isTerminal() {
    return terminal;
  }

  /** Whether this process is rank 0, which alone prints results and writes files. */
  public boolean leads() {
    return processRank() == 0;
  }

  public synchronized int processRank() {
    return processRank;
  }

  /** Records that the processes have met, and that this one has the given rank among them. */
  public synchronized void joinAs(int rank) {
    processRank = rank;
    joined = true;
  }

  public synchronized boolean hasJoined() {
    return joined;
  }

  /** Drops notes and progress from now on. */
  public synchronized void beQuiet() {
    quiet = true;
  }

  /** Says, once, something that may make the result wrong or other than the user meant. */
  public synchronized void warn(String text) {
    if (leads() && warnings.add(text)) {
      println("warning: " + text);
    }
  }

  /** The warnings so far, in their order. */
  public synchronized List<String> warnings() {
    return List.copyOf(warnings);
  }

  /** Says what the run chose or is doing. */
  public synchronized void note(String text) {
    if (leads() && !quiet) {
      println("note: " + text);
    }
  }

  /** Shows progress: on a terminal in place of the last status, in a log as a new line. */
  public synchronized void status(String text) {
    if (!leads() || quiet) {
      return;
    }
    if (terminal) {
      err.print(ERASE_LINE + ControlCharacters.escape(text));
      err.flush();
      statusShown = true;
    } else {
      println(text);
    }
  }

  /** Takes the status line off the terminal. */
  public synchronized void clearStatus() {
    if (statusShown) {
      err.print(ERASE_LINE);
      err.flush();
      statusShown = false;
    }
  }

  /** Prints the run's result, on standard error if an output file has taken standard output. */
  public synchronized void result(String text) {
    clearStatus();
    if (leads() && out.isClaimed()) {
      print(text);
    } else if (leads()) {
      out.print(text);
    }
  }

  /** Reports the failure that ends this process, whatever its rank. */
  public synchronized void error(Failure failure) {
    if (failure.quotesLines()) {
      print("error: " + failure.message() + "\n");
    } else {
      println("error: " + failure.message());
    }
  }

  /** Sets how messages refer to rows of the matrix, once the input is known. */
  public synchronized void nameRows(RowNames names) {
    rowNames = names;
  }

  public synchronized RowNames rowNames() {
    return rowNames;
  }

  private void println(String line) {
    print(ControlCharacters.escape(line) + "\n");
  }

  private void print(String lines) {
    clearStatus();
    err.print(ControlCharacters.escapeInLines(lines));
    err.flush();
  }
}
