package dev.tilechol.dag.testing;

import dev.tilechol.dag.run.RuntimeOptions;

/** Options with another budget than the one that follows from their workers. */
public final class Budgets {
  private Budgets() {}

  public static RuntimeOptions withBudget(RuntimeOptions options, long bytes) {
    return new RuntimeOptions(
        options.workers(),
        options.multicast(),
        bytes,
        options.perturbation(),
        options.methods(),
        options.network(),
        options.speedUps());
  }
}
