package dev.tilechol.cli.options;

import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.cli.frame.Values;
import dev.tilechol.solver.api.Method;
import dev.tilechol.solver.profile.Switches;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** The options that switch methods on and off. */
public final class MethodOptions {
  @Option(
      names = "--enable",
      paramLabel = "NAMES",
      split = ",",
      converter = Name.class,
      hideParamSyntax = true,
      description =
          "Switch on any of early-bird, online-trees, arrival-aware, shared-window and moldable.")
  private List<Method> enabled = new ArrayList<>();

  @Option(
      names = "--disable",
      paramLabel = "NAMES",
      split = ",",
      converter = Name.class,
      hideParamSyntax = true,
      description = "Switch any of them off.")
  private List<Method> disabled = new ArrayList<>();

  /** The methods that were named, and whether each is to be on. */
  public Map<Method, Boolean> choices() {
    Map<Method, Boolean> choices = new EnumMap<>(Method.class);
    for (Method method : enabled) {
      choices.put(method, true);
    }
    for (Method method : disabled) {
      if (enabled.contains(method)) {
        throw new UsageException("--enable and --disable both name " + Values.name(method));
      }
      choices.put(method, false);
    }
    return choices;
  }

  /** Warns of each named method that the command has no use for. */
  public void warnOfUnused(Console console, Method... unused) {
    for (Method method : unused) {
      if (choices().containsKey(method)) {
        console.warn(
            "this command does not use "
                + Values.name(method)
                + ", so its switch changes nothing.");
      }
    }
  }

  /** The defaults, but for the methods that were named. */
  public Switches switches() {
    return Switches.DEFAULT.with(choices());
  }

  static final class Name implements ITypeConverter<Method> {
    @Override
    public Method convert(String text) {
      return Values.choice(text, List.of(Method.values()));
    }
  }
}
