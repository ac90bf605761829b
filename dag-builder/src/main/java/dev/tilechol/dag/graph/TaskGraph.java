package dev.tilechol.dag.graph;

import java.util.List;
import java.util.function.Consumer;

/**
 * The shape of a computation, as pure functions of a task's indices. It is never stored, and it is
 * the same on every rank. Edges are stated from both ends, once each.
 *
 * @param <T> a sealed interface whose records, all of {@code int} components, are the task classes
 */
public interface TaskGraph<T> {
  /** The sealed interface. A record's name in lower case is the name of its task class. */
  Class<T> taskType();

  /** Every flow that an edge may carry, in the same order on every rank. */
  List<Flow<?>> flows();

  /** Enumerates every task once. */
  void tasks(Consumer<T> each);

  /** The process rank that runs the task. */
  int owner(T task);

  /** Among the ready tasks of a rank, the greatest priority runs first. */
  long priority(T task);

  /** Names each producer whose value the task waits for. */
  void inputs(T task, Edges<T> from);

  /**
   * How many edges {@link #inputs} names. It is asked of every task at the start, and again under
   * the scheduler's lock, so a graph with many edges should answer without listing them.
   */
  default int inputCount(T task) {
    int[] count = {0};
    inputs(task, (_, _) -> count[0]++);
    return count[0];
  }

  /** Names each consumer of the task's values. */
  void outputs(T task, Edges<T> to);

  /** A guess of the task's cost in any one unit, for the estimate of the time left. */
  default double weight(T task) {
    return 1;
  }

  /** How many levels the diagnosis tells apart. */
  default int levels() {
    return 1;
  }

  /** The task's level, from 0. */
  default int level(T task) {
    return 0;
  }

  /** Where the task lies between the graph's start, 0, and its end, 1; perturbations use it. */
  default double stage(T task) {
    return 0;
  }
}
