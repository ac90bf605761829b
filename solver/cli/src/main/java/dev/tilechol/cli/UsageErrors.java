package dev.tilechol.cli;

import dev.tilechol.inputs.table.Names;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.OverwrittenOptionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Explains a command line that does not parse, and guesses what was meant. */
final class UsageErrors {
  private UsageErrors() {}

  static String explain(ParameterException mistake) {
    CommandSpec command = mistake.getCommandLine().getCommandSpec();
    String seeHelp = " See `" + command.qualifiedName() + " --help`.";
    if (mistake instanceof UnmatchedArgumentException unknown
        && !unknown.getUnmatched().isEmpty()) {
      return unknown(command, unknown.getUnmatched().getFirst(), seeHelp);
    }
    if (mistake instanceof OverwrittenOptionException repeated) {
      return nameOf(repeated.getOverwritten()) + " is given more than once.";
    }
    if (mistake instanceof MissingParameterException missing) {
      ArgSpec first = missing.getMissing().getFirst();
      String wanted = first.isOption() ? nameOf(first) + " " + first.paramLabel() : nameOf(first);
      return first.required()
          ? command.name() + " needs " + wanted + "." + seeHelp
          : nameOf(first) + " needs a value, as in " + wanted + ".";
    }
    if (mistake.getCause() instanceof TypeConversionException cause
        && mistake.getArgSpec() != null) {
      if (mistake.getArgSpec().arity().max() == 0) {
        return nameOf(mistake.getArgSpec()) + " takes no value.";
      }
      return "%s %s, not \"%s\"."
          .formatted(nameOf(mistake.getArgSpec()), cause.getMessage(), mistake.getValue());
    }
    return mistake.getMessage() + "." + seeHelp;
  }

  private static String unknown(CommandSpec command, String word, String seeHelp) {
    if (command.parent() == null) {
      return word.startsWith("-")
          ? "a command must come before " + word + ", as in `tilechol factor`." + seeHelp
          : "there is no command \""
              + word
              + "\"."
              + guess(word, Commands.names(), "").orElse(seeHelp);
    }
    if (!word.startsWith("-")) {
      return "\"" + word + "\" belongs to no option." + seeHelp;
    }
    String name = word.split("=", 2)[0];
    // Without their dashes, which would make all short names look alike.
    List<String> known = command.options().stream().map(o -> o.longestName().substring(2)).toList();
    return command.name()
        + " has no option "
        + name
        + "."
        + guess(name.replaceFirst("^-+", ""), known, "--").orElse(seeHelp);
  }

  private static Optional<String> guess(String typed, Collection<String> names, String prefix) {
    return Names.nearest(typed, names).map(name -> " Did you mean " + prefix + name + "?");
  }

  private static String nameOf(ArgSpec argument) {
    return argument instanceof OptionSpec option ? option.longestName() : argument.paramLabel();
  }
}
