package dev.tilechol.solver.api;

import dev.tilechol.inputs.api.Covariance;

/**
 * The service through which {@link GaussianProcess} finds its implementation. Programs need not use
 * it.
 */
public interface ProcessFactory {
  /** See {@link GaussianProcess#of(Sites, double[])}. It keeps the values, which are finite. */
  Observations observe(Sites sites, double[] values);

  /** See {@link GaussianProcess#simulatePrior}. */
  Simulation simulatePrior(Solver solver, Covariance covariance, Sites sites, Draws draws);
}
