package dev.tilechol.dag.perturb;

import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.instrumentation.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The faults to plant in a run. Where several cover the same stage, latencies add, the least
 * bandwidth holds and slowdowns multiply.
 */
public final class Perturbation {
  public static final Perturbation NONE = new Perturbation(List.of(), List.of());

  private final List<String> specs;
  private final List<PlantedFault> effects;

  private Perturbation(List<String> specs, List<PlantedFault> effects) {
    this.specs = List.copyOf(specs);
    this.effects = List.copyOf(effects);
  }

  /**
   * Reads specifications such as {@code latency=5ms@0-0.5}.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Perturbation parse(List<String> specs) {
    List<PlantedFault> effects = new ArrayList<>();
    for (String spec : specs) {
      effects.add(PlantedFaultParser.parse(spec));
    }
    return new Perturbation(specs, effects);
  }

  /** The text that this was read from. */
  public List<String> specs() {
    return specs;
  }

  /**
   * Refuses faults that could have no effect, so that an experiment cannot silently be none.
   *
   * @param emulatesLinks whether the ranks talk over links whose speed can be set
   * @throws IllegalArgumentException with a message for the user
   */
  public void requireApplicable(int ranks, boolean emulatesLinks, List<String> taskClasses) {
    for (int i = 0; i < effects.size(); i++) {
      String problem =
          switch (effects.get(i)) {
            case PlantedFault.Latency _, PlantedFault.Bandwidth _ ->
                emulatesLinks ? "" : "only the links of the loopback transport can be slowed";
            case PlantedFault.SlowRank slow -> missingRank(slow.rank(), ranks);
            case PlantedFault.SkewedClock skewed -> missingRank(skewed.rank(), ranks);
            case PlantedFault.SlowTask slow ->
                taskClasses.contains(slow.taskClass())
                    ? ""
                    : "the task classes are " + String.join(", ", taskClasses);
            case PlantedFault.NoPriorities _ -> "";
          };
      if (!problem.isEmpty()) {
        throw new IllegalArgumentException("cannot apply \"" + specs.get(i) + "\": " + problem);
      }
    }
  }

  private static String missingRank(int rank, int ranks) {
    if (rank < ranks) {
      return "";
    }
    return ranks == 1 ? "the only rank is 0" : "the ranks are 0 to " + (ranks - 1);
  }

  /** The task classes that are slowed. */
  public List<String> slowedClasses() {
    return effects.stream()
        .flatMap(
            fault ->
                fault instanceof PlantedFault.SlowTask slow
                    ? Stream.of(slow.taskClass())
                    : Stream.empty())
        .toList();
  }

  /** Whether any latency or bandwidth is planted. */
  public boolean changesLinks() {
    for (PlantedFault effect : effects) {
      if (effect instanceof PlantedFault.Latency || effect instanceof PlantedFault.Bandwidth) {
        return true;
      }
    }
    return false;
  }

  /** The link at a stage of the graph: {@code base}, but for what is planted there. */
  public Link link(Link base, double stage) {
    long latencyNanos = -1;
    double bytesPerSecond = Double.POSITIVE_INFINITY;
    for (PlantedFault effect : effects) {
      if (effect instanceof PlantedFault.Latency latency && latency.span().covers(stage)) {
        latencyNanos = Math.max(latencyNanos, 0) + latency.nanos();
      } else if (effect instanceof PlantedFault.Bandwidth limit && limit.span().covers(stage)) {
        bytesPerSecond = Math.min(bytesPerSecond, limit.bytesPerSecond());
      }
    }
    return new Link(
        latencyNanos < 0 ? base.latencyNanos() : latencyNanos,
        Double.isInfinite(bytesPerSecond) ? base.bytesPerSecond() : bytesPerSecond);
  }

  /** How many times as long as otherwise a task takes; at least 1. */
  public double slowdown(int rank, String taskClass, double stage) {
    double factor = 1;
    for (PlantedFault effect : effects) {
      if (effect instanceof PlantedFault.SlowRank slow) {
        factor *= slow.rank() == rank && slow.span().covers(stage) ? slow.factor() : 1;
      } else if (effect instanceof PlantedFault.SlowTask slow) {
        factor *=
            slow.taskClass().equals(taskClass) && slow.span().covers(stage) ? slow.factor() : 1;
      }
    }
    return factor;
  }

  /** Whether tasks and transfers go in the order in which they became ready. */
  public boolean ignoresPriorities() {
    for (PlantedFault effect : effects) {
      if (effect instanceof PlantedFault.NoPriorities) {
        return true;
      }
    }
    return false;
  }

  /** The rank's own clock: the true one, with any planted offset, drifting from now on. */
  public Clock clock(int rank, Clock truth) {
    Clock clock = truth;
    for (PlantedFault effect : effects) {
      if (effect instanceof PlantedFault.SkewedClock skew && skew.rank() == rank) {
        clock = skewed(clock, skew);
      }
    }
    return clock;
  }

  private static Clock skewed(Clock truth, PlantedFault.SkewedClock skew) {
    long origin = truth.nanos();
    return () -> {
      long now = truth.nanos();
      return now + skew.offsetNanos() + Math.round(skew.drift() * (now - origin));
    };
  }
}
