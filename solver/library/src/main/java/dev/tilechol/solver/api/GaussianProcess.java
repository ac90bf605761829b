package dev.tilechol.solver.api;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.statistics.CrossValidation;
import dev.tilechol.solver.statistics.Posterior;
import dev.tilechol.solver.statistics.Sample;
import dev.tilechol.solver.statistics.Sampler;
import dev.tilechol.solver.statistics.Vectors;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A Gaussian process given its observations: a trend, plus a field with a known covariance, plus
 * noise. Start with {@link #of}.
 *
 * <p>It holds the factor of the observations' covariance matrix, so it can predict and simulate
 * until it or its solver is closed. Its figures stay after that. {@link Solver} says how calls from
 * several threads or processes behave.
 */
public final class GaussianProcess implements AutoCloseable {
  private final Engine engine;
  private final Posterior posterior;
  private final Likelihood likelihood;
  private final @Nullable Fit fit;

  GaussianProcess(Engine engine, Posterior.Checked checked, @Nullable Fit fit) {
    this.engine = engine;
    this.posterior = checked.posterior();
    this.likelihood = checked.likelihood();
    this.fit = fit;
  }

  /** One value at each point, about an unknown constant mean. */
  public static Observations of(Points points, double[] values) {
    return of(Sites.of(points), values);
  }

  /** One value at each site, about an unknown constant and the sites' covariates. */
  public static Observations of(Sites sites, double[] values) {
    Vectors.check("the values", values, sites.size());
    return new Observations(new Sample(sites.design(), values.clone(), Mean.constant()));
  }

  /** Draws from the process with mean zero and no observations. Covariates play no part. */
  public static Simulation simulatePrior(
      Solver solver, Covariance covariance, Sites sites, Draws draws) {
    var sampler = new Sampler(Engine.of(solver), covariance, draws);
    return new Simulation(sampler.unconditional(sites.design()));
  }

  /** The covariance, as it was given or fitted. */
  public Covariance covariance() {
    return posterior.covariance();
  }

  /** The log-likelihood of the observations. */
  public Likelihood likelihood() {
    return likelihood;
  }

  /** The trend: the intercept, then any slopes, then the covariates. Empty for a known mean. */
  public List<Coefficient> coefficients() {
    return posterior.gls().coefficients();
  }

  /** The observed values less the trend. */
  public double[] residuals() {
    return posterior.gls().residuals();
  }

  /** How the search for the covariance ended; empty if the covariance was given. */
  public Optional<Fit> fit() {
    return Optional.ofNullable(fit);
  }

  /** The factor of the observations' covariance matrix. It closes with this process. */
  public Cholesky factor() {
    return posterior.factor();
  }

  /** Kriging at points that have no covariates and no noise of their own. */
  public Prediction predict(Points points) {
    return predict(Sites.of(points));
  }

  /**
   * Kriging: simple with a known mean, else universal. The sites go through in batches, so memory
   * grows by only a few numbers for each.
   *
   * @throws BadInputException if the sites lack a covariate, or have a label that no observation
   *     has
   */
  public Prediction predict(Sites sites) {
    return new Prediction(posterior.predict(sites.design()));
  }

  /**
   * The means of {@link #predict(Sites)} alone, to the same accuracy and in less time. The standard
   * deviations, and the scores that need them, are NaN.
   */
  public Prediction predictMean(Sites sites) {
    return new Prediction(posterior.predictMean(sites.design()));
  }

  /**
   * Draws given the observations, with the trend's uncertainty. It factors the matrix of the
   * observations and the sites together.
   */
  public Simulation simulate(Sites sites, Draws draws) {
    var sampler = new Sampler(engine, covariance(), draws);
    return new Simulation(sampler.conditional(posterior, sites.design()));
  }

  /**
   * Deals the observations at random into folds, and predicts each fold from the others. The trend
   * is estimated afresh each time, and the covariance is not. Each fold takes one factorization.
   *
   * @return a prediction for each observation; NaN for one whose label occurs in no other fold
   */
  public Prediction crossValidate(int folds, long seed) {
    return crossValidate(folds, seed, _ -> {});
  }

  /** The same, telling the listener after each fold how many are done. */
  public Prediction crossValidate(int folds, long seed, IntConsumer listener) {
    return new Prediction(CrossValidation.run(engine, posterior, folds, seed, listener));
  }

  /** Frees the factor. Harmless if repeated. */
  @Override
  public void close() {
    posterior.factor().close();
  }
}
