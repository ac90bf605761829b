package dev.tilechol.solver.cli;

import dev.tilechol.solver.cli.frame.Console;
import dev.tilechol.solver.cli.frame.Result;
import dev.tilechol.solver.cli.frame.Subcommand;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.ParseResult;

/** One invocation of the command, from its arguments to its exit status. */
final class Tilechol {
  /** From the jar's manifest, which classes run from a folder lack. */
  static final String VERSION =
      Objects.requireNonNullElse(Tilechol.class.getPackage().getImplementationVersion(), "unknown");

  private final PrintWriter out;
  private final Console console;

  Tilechol(PrintWriter out, Console console) {
    this.out = out;
    this.console = console;
  }

  int run(String... args) {
    try {
      print(answer(args));
      return 0;
    } catch (IOException | RuntimeException | Error thrown) {
      Failure failure = Failure.of(thrown, console.rowNames());
      console.error(failure.message());
      return failure.exitCode();
    }
  }

  private String answer(String[] args) throws IOException {
    long start = System.nanoTime();
    var common = new CommonOptions();
    CommandLine grammar = Grammar.forArguments(args, common);
    ParseResult parsed = grammar.parseArgs(args);
    ParseResult chosen = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
    if (parsed.isVersionHelpRequested()) {
      return "tilechol " + VERSION + "\n";
    }
    CommandLine line = chosen.commandSpec().commandLine();
    if (chosen.isUsageHelpRequested() || !(line.getCommand() instanceof Subcommand subcommand)) {
      return line.getUsageMessage(CommandLine.Help.Ansi.OFF);
    }
    if (common.quiet) {
      console.beQuiet();
    }
    Result result = subcommand.run(console);
    result.put("version", VERSION).put("seconds.total", (System.nanoTime() - start) * 1e-9);
    return common.json ? result.toJson() : result.toText();
  }

  private void print(String text) throws IOException {
    console.clearStatus();
    if (console.leads()) {
      out.print(text);
      if (out.checkError()) {
        throw new IOException("standard output cannot be written");
      }
    }
  }
}
