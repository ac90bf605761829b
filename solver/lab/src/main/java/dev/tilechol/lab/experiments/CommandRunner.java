package dev.tilechol.lab.experiments;

import java.io.IOException;
import java.util.List;

/** Runs a command to its end. */
@FunctionalInterface
public interface CommandRunner {
  /** How a command ended, and what it printed. */
  record Outcome(int exitCode, String out, String err) {}

  Outcome launch(List<String> command) throws IOException;
}
