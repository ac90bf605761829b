package dev.tilechol.solver.cli;

import dev.tilechol.solver.cli.frame.RowNames;
import dev.tilechol.solver.cli.frame.UsageException;
import java.io.PrintWriter;
import java.io.StringWriter;
import picocli.CommandLine.ParameterException;

/** What the user is told of a run that failed, and its exit code. */
record Failure(int exitCode, String message) {
  static Failure of(Throwable thrown, RowNames rows) {
    if (thrown instanceof UsageException || thrown instanceof ParameterException) {
      return new Failure(2, String.valueOf(thrown.getMessage()));
    }
    var trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));
    return new Failure(1, "a fault in tilechol: " + trace);
  }
}
