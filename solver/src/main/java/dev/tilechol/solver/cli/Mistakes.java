package dev.tilechol.solver.cli;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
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
final class Mistakes {
  private Mistakes() {}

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
      return "%s %s, not \"%s\"."
          .formatted(nameOf(mistake.getArgSpec()), cause.getMessage(), mistake.getValue());
    }
    return mistake.getMessage() + "." + seeHelp;
  }

  private static String unknown(CommandSpec command, String word, String seeHelp) {
    if (command.parent() == null) {
      return word.startsWith("-")
          ? "a command must come before " + word + ", as in `tilechol factor`." + seeHelp
          : "there is no command \"" + word + "\"." + guess(word, Commands.names()).orElse(seeHelp);
    }
    if (!word.startsWith("-")) {
      return "\"" + word + "\" belongs to no option." + seeHelp;
    }
    String name = word.split("=", 2)[0];
    var known = new ArrayList<String>();
    command.options().forEach(option -> known.add(option.longestName()));
    return command.name() + " has no option " + name + "." + guess(name, known).orElse(seeHelp);
  }

  /** Offers a name that is a few slips away, or else one that begins alike. */
  private static Optional<String> guess(String typed, Collection<String> names) {
    String word = bare(typed);
    List<String> near =
        names.stream()
            .filter(name -> slips(word, bare(name)) <= Math.max(1, word.length() / 3))
            .sorted((a, b) -> slips(word, bare(a)) - slips(word, bare(b)))
            .toList();
    return near.stream()
        .findFirst()
        .or(() -> names.stream().filter(name -> beginAlike(word, bare(name))).findFirst())
        .map(name -> " Did you mean " + name + "?");
  }

  private static boolean beginAlike(String a, String b) {
    return a.length() >= 3 && (a.startsWith(b) || b.startsWith(a));
  }

  private static String bare(String name) {
    return name.replaceAll("[-_]", "").toLowerCase(Locale.ROOT);
  }

  /** The fewest insertions, deletions, changes and swaps of neighbours that turn a into b. */
  private static int slips(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int change = a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1;
        int best =
            Math.min(cost[i - 1][j - 1] + change, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        boolean swapped =
            i > 1
                && j > 1
                && a.charAt(i - 1) == b.charAt(j - 2)
                && a.charAt(i - 2) == b.charAt(j - 1);
        cost[i][j] = swapped ? Math.min(best, cost[i - 2][j - 2] + 1) : best;
      }
    }
    return cost[a.length()][b.length()];
  }

  private static String nameOf(ArgSpec argument) {
    return argument instanceof OptionSpec option ? option.longestName() : argument.paramLabel();
  }
}
