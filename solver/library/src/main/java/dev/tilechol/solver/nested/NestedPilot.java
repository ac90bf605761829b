package dev.tilechol.solver.nested;

import dev.tilechol.solver.factorization.RunReport;
import dev.tilechol.solver.factorization.SolverContext;
import dev.tilechol.solver.tree.KdTree;
import org.jspecify.annotations.Nullable;

/** Times a small part of a nested factorization, to learn what a flop takes on this machine. */
final class NestedPilot {
  private NestedPilot() {}

  /**
   * The time for so many flops, with the compiling that a first run pays for; collective. NaN if
   * the part breaks down or does not fit.
   */
  static double seconds(
      SolverContext context, NestedPlan plan, int rows, double threshold, double flops) {
    KdTree tree = plan.tree();
    int node = 1 << Math.min(tree.depth(), KdTree.depthFor(tree.size(), rows));
    NestedPlan part =
        NestedPlan.of(context.ranks(), plan.covariance().within(node), tree.leafSize())
            .orElse(plan);
    RunReport cold = run(context, part, threshold);
    RunReport warm = cold == null || node == 1 ? null : run(context, part, threshold);
    if (cold == null || warm == null) {
      return cold == null ? Double.NaN : cold.statistics().seconds();
    }
    double seconds = warm.statistics().seconds();
    double perFlop = seconds * warm.analysis().utilization() / (double) warm.statistics().flops();
    return Math.max(0, cold.statistics().seconds() - seconds) + perFlop * flops;
  }

  private static @Nullable RunReport run(SolverContext context, NestedPlan part, double threshold) {
    var run = new NestedRun(context, part);
    return run.run(threshold, 1, true, _ -> {}).isPresent() ? null : run.report(threshold);
  }
}
