package dev.tilechol.dag.virtual;

import dev.tilechol.dag.graph.Flow;
import java.util.Optional;

/** What a simulation must know of the pieces of a graph's values, which are taken to be equal. */
public interface PieceModel<T> {
  /**
   * The leading pieces of a value, which a task makes final at even steps, the last at its end.
   *
   * @param bytes the size of the whole value
   * @param from the share of the task that is done before those steps start
   */
  record Early<T>(T producer, Flow<?> flow, long bytes, int pieces, double from) {}

  /** How many pieces a value has; at least one. */
  int pieces(T producer, Flow<?> flow, long bytes);

  /** What the task gives early, if anything. */
  default Optional<Early<T>> early(T task) {
    return Optional.empty();
  }
}
