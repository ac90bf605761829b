package dev.tilechol.solver.api;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Points;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.IntConsumer;

/**
 * A Gaussian process given its observations: a trend, plus a field with a known covariance, plus
 * noise. Start with {@link #of}.
 *
 * <p>It holds the factor of the observations' covariance matrix, so it can predict and simulate
 * until it or its solver is closed. Its figures stay after that. {@link Solver} says how calls from
 * several threads or processes behave.
 */
public abstract class GaussianProcess implements AutoCloseable {
  /** For the library's own implementation. */
  protected GaussianProcess() {}

  /** One value at each point, about an unknown constant mean. */
  public static Observations of(Points points, double[] values) {
    return of(Sites.of(points), values);
  }

  /** One value at each site, about an unknown constant and the sites' covariates. */
  public static Observations of(Sites sites, double[] values) {
    return factory().observe(sites, sites.checkedCopy("the values", values));
  }

  /** Draws from the process with mean zero and no observations. Covariates play no part. */
  public static Simulation simulatePrior(
      Solver solver, Covariance covariance, Sites sites, Draws draws) {
    return factory().simulatePrior(solver, covariance, sites, draws);
  }

  /** The covariance, as it was given or fitted. */
  public abstract Covariance covariance();

  /** The log-likelihood of the observations. */
  public abstract Likelihood likelihood();

  /** The trend: the intercept, then any slopes, then the covariates. Empty for a known mean. */
  public abstract List<Coefficient> coefficients();

  /** The observed values, transformed, less the trend. */
  public abstract double[] residuals();

  /** How the search for the covariance ended; empty if the covariance was given. */
  public abstract Optional<Fit> fit();

  /** The factor of the observations' covariance matrix. It closes with this process. */
  public abstract Cholesky factor();

  /** Kriging at points that have no covariates. */
  public Prediction predict(Points points) {
    return predict(Sites.of(points));
  }

  /**
   * Kriging: simple with a known mean, else universal. The sites go through in batches, so memory
   * grows by only a few numbers for each.
   *
   * @throws BadInputException if the sites lack a covariate, have a label that no observation has,
   *     or all lie far beyond the observations and the range: see {@link Sites#allowFar}
   */
  public abstract Prediction predict(Sites sites);

  /**
   * The means of {@link #predict(Sites)} alone, to the same accuracy and in less time. The standard
   * deviations, and the scores that need them, are NaN.
   */
  public abstract Prediction predictMean(Sites sites);

  /**
   * Draws given the observations, in their units, with the trend's uncertainty. It factors the
   * matrix of the observations and the sites together.
   */
  public abstract Simulation simulate(Sites sites, Draws draws);

  /**
   * Predicts each fold from the others. The trend is estimated afresh each time, and the covariance
   * is not. Small folds, such as those of {@link Folds#leaveOneOut}, all come from this process's
   * factor; each large one takes a factorization.
   *
   * @return a prediction for each observation; NaN for one whose trend the other folds cannot
   *     determine, as when its label occurs in none of them
   */
  public Prediction crossValidate(Folds folds) {
    return crossValidate(folds, _ -> {});
  }

  /** The same, telling the listener after each fold how many are done. */
  public abstract Prediction crossValidate(Folds folds, IntConsumer listener);

  /** The same with the places dealt at random. Observations at one place and time stay together. */
  public Prediction crossValidate(int folds, long seed) {
    return crossValidate(folds, seed, _ -> {});
  }

  /** The same, telling the listener after each fold how many are done. */
  public Prediction crossValidate(int folds, long seed, IntConsumer listener) {
    return crossValidate(Folds.leaveOneOut().dealtInto(folds, seed), listener);
  }

  /** Frees the factor. Harmless if repeated. */
  @Override
  public abstract void close();

  private static ProcessFactory factory() {
    return ServiceLoader.load(ProcessFactory.class, ProcessFactory.class.getClassLoader())
        .findFirst()
        .orElseThrow();
  }
}
