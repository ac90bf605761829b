package dev.tilechol.solver.replay;

import dev.tilechol.solver.api.Multicast;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is to differ from a traced run. What is null stays as it was.
 *
 * @param perturbations replace those of the traced run, unless there are none
 */
public record Changes(
    @Nullable Integer threads,
    @Nullable Integer ranks,
    @Nullable Sides processGrid,
    @Nullable Integer lookahead,
    @Nullable Multicast multicast,
    List<String> perturbations) {
  /** The rows and columns of a process grid. */
  public record Sides(int rows, int columns) {}
}
