package dev.tilechol.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every subcommand. */
final class CommonOptions {
  @Option(names = "--json", description = "Print the result as one JSON object.")
  boolean json;

  @Option(names = "--quiet", description = "Show no progress and no notes. Warnings remain.")
  boolean quiet;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      description =
          "Heap for each process, such as 512m or 8g. Default: most of this process's share of"
              + " the machine or job.")
  @Nullable String memory;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;
}
