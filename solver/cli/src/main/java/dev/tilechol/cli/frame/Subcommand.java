package dev.tilechol.cli.frame;

import java.io.IOException;

/**
 * One verb of the command. Its picocli {@code @Command} gives the name, a one-line header and, as
 * the footer, examples. It prints no result and catches no failure: the caller does both.
 */
public interface Subcommand {
  /** Does the work, once the options are parsed. */
  Result run(Console console) throws IOException;
}
