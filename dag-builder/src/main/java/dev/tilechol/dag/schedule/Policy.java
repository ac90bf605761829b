package dev.tilechol.dag.schedule;

import dev.tilechol.comm.cost.CostModel;
import dev.tilechol.dag.remote.MulticastTree;
import java.util.function.DoubleFunction;
import java.util.function.IntPredicate;

/**
 * The settings of one rank's scheduler.
 *
 * @param budgetBytes how much of other ranks' values to fetch ahead of need
 * @param prioritized false to take tasks and transfers in the order in which they became ready
 * @param costs the network at each stage of the graph, with what is planted there
 * @param sharesWindow whether a rank reads this one's shared window
 */
public record Policy(
    int rank,
    int ranks,
    int workers,
    MulticastTree multicast,
    long budgetBytes,
    boolean prioritized,
    Methods methods,
    DoubleFunction<CostModel> costs,
    SpeedUps speedUps,
    IntPredicate sharesWindow) {

  /** The most workers that may share a step of so many flops. */
  public int allot(long flops) {
    return methods.moldable() ? speedUps.allot(flops, workers) : 1;
  }

  /** The priority by which to schedule what has the given one in its graph. */
  long effective(long priority) {
    return prioritized ? priority : 0;
  }
}
