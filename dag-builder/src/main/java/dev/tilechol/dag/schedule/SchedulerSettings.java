package dev.tilechol.dag.schedule;

import dev.tilechol.comm.cost.CostModel;
import dev.tilechol.dag.remote.LinkEstimate;
import java.util.function.DoubleFunction;

/**
 * The settings of one rank's scheduler.
 *
 * @param budgetBytes how much of other ranks' values to fetch ahead of need
 * @param prioritized false to take tasks and transfers in the order in which they became ready
 * @param costs the network at each stage of the graph, with what is planted there
 */
public record SchedulerSettings(
    int rank,
    int ranks,
    int workers,
    long budgetBytes,
    boolean prioritized,
    DoubleFunction<CostModel> costs) {
  /** The priority by which to schedule what has the given one in its graph. */
  public long effective(long priority) {
    return prioritized ? priority : 0;
  }

  public LinkEstimate linkAt(double stage) {
    return new LinkEstimate(costs.apply(stage).link(1));
  }
}
