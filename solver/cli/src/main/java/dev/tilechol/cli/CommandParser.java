package dev.tilechol.cli;

import dev.tilechol.cli.frame.Subcommand;
import dev.tilechol.cli.frame.Values;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.OverwrittenOptionException;
import picocli.CommandLine.ParseResult;

/** The top of the command line, and picocli's model of what may follow it. */
@Command(
    name = "tilechol",
    header = "Tile low-rank Cholesky for covariance matrices too large to factor densely.",
    customSynopsis = "tilechol COMMAND [OPTIONS]",
    footer = {
      "  tilechol fit --data soil.csv --value zinc --save-model soil.json",
      "  tilechol factor --grid 4096",
      "  tilechol predict --help"
    })
final class CommandParser {
  /** Of these the last counts, so that advice can be added to the end of a command. */
  private static final Set<String> ADVISED =
      Set.of(
          "--factorization",
          "--tile-size",
          "--process-grid",
          "--lookahead",
          "--threads",
          "--memory");

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  private CommandParser() {}

  /** The model of the named subcommand alone, since each one adds to the start-up time. */
  static CommandLine forArguments(String[] args, CommonOptions common) {
    for (Class<? extends Subcommand> type : Commands.all()) {
      if (args.length > 0 && Commands.nameOf(type).equals(args[0])) {
        return of(List.of(type), common);
      }
    }
    return of(Commands.all(), common);
  }

  /** Refuses an option that is given twice, unless advice may have added it. */
  static ParseResult parse(CommandLine parser, String[] args) {
    ParseResult parsed = parser.setOverwrittenOptionsAllowed(true).parseArgs(args);
    ParseResult chosen = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
    Set<OptionSpec> seen = new HashSet<>();
    for (OptionSpec option : chosen.matchedOptions()) {
      if (!seen.add(option) && !option.isMultiValue() && !ADVISED.contains(option.longestName())) {
        throw new OverwrittenOptionException(
            chosen.commandSpec().commandLine(), option, "repeated");
      }
    }
    return parsed;
  }

  /** The model of every subcommand. */
  static CommandLine whole() {
    return of(Commands.all(), new CommonOptions());
  }

  private static CommandLine of(List<Class<? extends Subcommand>> types, CommonOptions common) {
    var top = new CommandLine(new CommandParser());
    for (Class<? extends Subcommand> type : types) {
      top.addSubcommand(new CommandLine(type).addMixin("common", common));
    }
    readNumbersStrictly(top);
    return top.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
  }

  private static void readNumbersStrictly(CommandLine line) {
    ITypeConverter<Double> real = Values::real;
    ITypeConverter<Integer> small = text -> (int) Values.whole(text, Integer.MAX_VALUE);
    ITypeConverter<Long> large = text -> Values.whole(text, Long.MAX_VALUE);
    line.registerConverter(double.class, real).registerConverter(Double.class, real);
    line.registerConverter(int.class, small).registerConverter(Integer.class, small);
    line.registerConverter(long.class, large).registerConverter(Long.class, large);
  }
}
