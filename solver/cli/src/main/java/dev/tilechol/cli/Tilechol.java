package dev.tilechol.cli;

import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Failure;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.Subcommand;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.solver.api.RankFailureException;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** One invocation of the command, from its arguments to its exit status. */
final class Tilechol {
  /** From the jar's manifest, which classes run from a folder lack. */
  static final String VERSION =
      Objects.requireNonNullElse(Tilechol.class.getPackage().getImplementationVersion(), "unknown");

  private static final Duration WAIT_FOR_LEADER = Duration.ofSeconds(5);

  private final Console console;

  Tilechol(Console console) {
    this.console = console;
  }

  int run(String... args) {
    try {
      console.result(respond(args));
      return 0;
    } catch (IOException | RuntimeException | Error thrown) {
      return fail(thrown);
    }
  }

  private int fail(Throwable thrown) {
    Throwable explained =
        thrown instanceof ParameterException mistake
            ? new UsageException(UsageErrors.explain(mistake))
            : thrown;
    Failure failure = Failure.of(explained, console.rowNames());
    if (!console.leads() && !console.hasJoined()) {
      // A launcher ends all processes when the first one fails, so let process 0 have its say.
      LockSupport.parkNanos(WAIT_FOR_LEADER.toNanos());
    }
    if (console.leads() || isLeftToThisProcess(thrown)) {
      console.error(failure);
    }
    return failure.exitCode();
  }

  /** Whether process 0 cannot report this, because it is the one that failed or is out of reach. */
  private boolean isLeftToThisProcess(Throwable thrown) {
    return thrown instanceof RankFailureException lost
        && (!console.hasJoined()
            || (console.processRank() == 1 && lost.processRank().orElse(-1) == 0));
  }

  private String respond(String[] args) throws IOException {
    if (args.length > 0 && args[0].equals("help")) {
      return respond(args.length == 1 ? new String[0] : new String[] {args[1], "--help"});
    }
    var common = new CommonOptions();
    CommandLine parser = CommandParser.forArguments(args, common);
    ParseResult parsed = CommandParser.parse(parser, args);
    ParseResult chosen = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
    if (parsed.isVersionHelpRequested()) {
      return "tilechol " + VERSION + "\n";
    }
    CommandLine line = chosen.commandSpec().commandLine();
    if (chosen.isUsageHelpRequested() || !(line.getCommand() instanceof Subcommand subcommand)) {
      return HelpPage.of(line);
    }
    if (common.memory != null && System.getProperty("tilechol.memory") == null) {
      throw new UsageException(
          "--memory works through the tilechol launcher. With java -jar, pass -Xmx to java instead.");
    }
    if (common.quiet) {
      console.beQuiet();
    }
    Result result = subcommand.run(console);
    result
        .put("version", VERSION)
        .put("seconds.total", (System.nanoTime() - console.startNanos()) * 1e-9);
    return common.json ? result.toJson() : result.toText();
  }
}
