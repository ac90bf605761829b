package dev.tilechol.solver.statistics.fit;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.solver.statistics.Gls;
import java.util.Optional;

/** A way to fit the trend under a covariance, and so to find its likelihood. */
interface LikelihoodMethod {
  boolean isApproximate();

  /** What tells its entries in a journal from those of others. */
  String name();

  /** The length of a finite difference, in standard errors. */
  double differenceLength();

  /** Empty if the matrix is not positive definite, or may not be. */
  Optional<Trial> trial(Covariance covariance);

  /**
   * The fit under one covariance. If two small steps from it change the weights by d and e, then
   * their entry in the information is dᵀ M e / 2.
   */
  interface Trial extends AutoCloseable {
    Gls gls();

    /** Those of the covariance times a scale. */
    double[] weights(double scale);

    /** M times each column, for the covariance times a scale. */
    double[][] multiply(double[][] columns, double scale);

    @Override
    default void close() {}
  }
}
