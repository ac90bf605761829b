package dev.tilechol.inputs.api;

/**
 * The service through which {@link Covariance#over} finds its matrices. Programs need not use it.
 */
public interface CovarianceMatrixFactory {
  /** See {@link Covariance#over(Points, double[])}. */
  SymmetricMatrix over(Covariance covariance, Points points, double[] noise);
}
