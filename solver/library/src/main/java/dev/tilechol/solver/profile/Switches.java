package dev.tilechol.solver.profile;

import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.dag.schedule.Methods;
import dev.tilechol.solver.api.Method;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** The methods that are on. The module that has a method also states its default. */
public record Switches(Set<Method> on) {
  public static final Switches DEFAULT =
      new Switches(Set.of())
          .with(Method.EARLY_BIRD, Methods.DEFAULT.earlyBird())
          .with(Method.ONLINE_TREES, Methods.DEFAULT.onlineTrees())
          .with(Method.MOLDABLE, Methods.DEFAULT.moldable())
          .with(Method.ARRIVAL_AWARE, Tuning.DEFAULT.arrivalAware())
          .with(Method.SHARED_WINDOW, Tuning.DEFAULT.sharedWindow());

  /**
   * Reads what {@link #text} wrote.
   *
   * @throws IllegalArgumentException if a name is unknown
   */
  public static Switches parse(String text) {
    Switches read = new Switches(Set.of());
    for (String name : text.split(",", -1)) {
      try {
        read = name.isEmpty() ? read : read.with(Method.valueOf(name), true);
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException("it names an unknown method, " + name, e);
      }
    }
    return read;
  }

  public Switches with(Method method, boolean enabled) {
    Set<Method> next = EnumSet.noneOf(Method.class);
    next.addAll(on);
    if (enabled) {
      next.add(method);
    } else {
      next.remove(method);
    }
    return new Switches(next);
  }

  public Switches with(Map<Method, Boolean> choices) {
    Switches next = this;
    for (var choice : choices.entrySet()) {
      next = next.with(choice.getKey(), choice.getValue());
    }
    return next;
  }

  /** Those that the runtime reads. */
  public Methods ofRuntime() {
    return new Methods(
        on.contains(Method.EARLY_BIRD),
        on.contains(Method.ONLINE_TREES),
        on.contains(Method.MOLDABLE));
  }

  /** A job's tuning, with those that the message layer reads. */
  public Tuning applyTo(Tuning tuning) {
    return tuning.withMethods(on.contains(Method.ARRIVAL_AWARE), on.contains(Method.SHARED_WINDOW));
  }

  /** The names, in a fixed order and separated by commas. */
  public String text() {
    var names = new StringJoiner(",");
    for (Method method : Method.values()) {
      if (on.contains(method)) {
        names.add(method.name());
      }
    }
    return names.toString();
  }
}
