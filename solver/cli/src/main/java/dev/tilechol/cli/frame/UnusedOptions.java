package dev.tilechol.cli.frame;

import java.lang.reflect.Member;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Refuses options that were typed but would have no effect. */
public final class UnusedOptions {
  private UnusedOptions() {}

  /** Refuses the first of these options that was typed, as in "--range has no effect with ...". */
  public static void refuse(CommandSpec command, String circumstance, String... names) {
    for (OptionSpec option : typed(command)) {
      if (List.of(names).contains(option.longestName())) {
        throw useless(option, circumstance);
      }
    }
  }

  /** Refuses every typed option that one of these mixins declares. */
  public static void refuseAllOf(CommandSpec command, String circumstance, Class<?>... mixins) {
    for (OptionSpec option : typed(command)) {
      if (isDeclaredIn(option, List.of(mixins))) {
        throw useless(option, circumstance);
      }
    }
  }

  /** Whether the option is a field of one of these classes. */
  public static boolean isDeclaredIn(OptionSpec option, List<Class<?>> mixins) {
    return option.userObject() instanceof Member field
        && mixins.contains(field.getDeclaringClass());
  }

  private static List<OptionSpec> typed(CommandSpec command) {
    return Objects.requireNonNull(command.commandLine().getParseResult()).matchedOptions();
  }

  private static UsageException useless(OptionSpec option, String circumstance) {
    return new UsageException(
        option.longestName() + " has no effect " + circumstance + ". Leave it out.");
  }
}
