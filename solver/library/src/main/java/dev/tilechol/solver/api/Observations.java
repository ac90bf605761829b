package dev.tilechol.solver.api;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.SymmetricMatrix;

/**
 * Observed values that still lack a covariance: give one with {@link #condition}, or estimate it
 * with {@link #fit}. It is immutable, and comes from {@link GaussianProcess#of}.
 */
public abstract class Observations {
  /** For the library's own implementation. */
  protected Observations() {}

  /** These observations with another form of mean than the unknown constant. */
  public abstract Observations withMean(Mean mean);

  /**
   * These observations, modelled on another scale. The covariance, the noise and the trend are then
   * on that scale. The likelihood stays that of the values themselves, and draws are in their
   * units.
   *
   * @throws BadInputException if a value has no logarithm
   */
  public abstract Observations withTransform(Transform transform);

  /** The number of coefficients in the trend: 0 for a known mean. */
  public abstract int trendSize();

  /** The covariance matrix of the observations, as {@link Solver#estimate} takes it. */
  public abstract SymmetricMatrix matrix(Covariance covariance);

  /** A rough covariance from the scales of the data, good enough to estimate a fit's cost with. */
  public abstract Covariance guess(FitOptions options);

  /**
   * The empirical variogram of what ordinary least squares leaves of the values. It uses all pairs
   * of up to 10,000 observations, and beyond that takes about linear time, by sampling them.
   */
  public abstract Variogram variogram(VariogramOptions options);

  /**
   * The process with the given covariance, given these observations. It factors their matrix.
   *
   * @throws BadInputException if the trend's columns are collinear
   * @throws NotPositiveDefiniteException if the matrix is singular
   */
  public abstract GaussianProcess condition(Solver solver, Covariance covariance);

  /** The process with the Matérn covariance of greatest likelihood. */
  public GaussianProcess fit(Solver solver) {
    return fit(solver, FitOptions.defaults());
  }

  /**
   * The process with the covariance of greatest likelihood. Look at {@link GaussianProcess#fit()}
   * for whether the search converged. If the solver has a checkpoint folder, every evaluation is
   * saved there, and the same call goes on after the last one.
   *
   * @throws BadInputException if the trend's columns are collinear, or leave no variation to fit
   * @throws NotPositiveDefiniteException if no starting values give a positive definite matrix
   */
  public abstract GaussianProcess fit(Solver solver, FitOptions options);

  /** Refuses values that have no place on the transform's scale. */
  protected static void requireAdmitted(Transform transform, double[] values) {
    for (int i = 0; i < values.length; i++) {
      if (!transform.admits(values[i])) {
        throw BadInputException.of(
            "a logarithm needs positive values, but index " + i + " holds " + values[i]);
      }
    }
  }
}
