package dev.tilechol.lab.replay;

import dev.tilechol.comm.cost.CostModel;
import dev.tilechol.solver.api.Method;
import dev.tilechol.solver.api.Multicast;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is to differ from a traced run. What is null stays as it was.
 *
 * @param perturbations replace those of the traced run, unless there are none
 * @param methods those to switch, and whether each is to be on
 * @param network the simulated links, where no other is planted
 */
public record SetupChanges(
    @Nullable Integer threads,
    @Nullable Integer ranks,
    @Nullable Grid processGrid,
    @Nullable Integer lookahead,
    @Nullable Multicast multicast,
    List<String> perturbations,
    Map<Method, Boolean> methods,
    CostModel network) {
  /** The rows and columns of a process grid. */
  public record Grid(int rows, int columns) {}
}
