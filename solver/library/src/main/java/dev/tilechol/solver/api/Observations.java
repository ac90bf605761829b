package dev.tilechol.solver.api;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.statistics.Posterior;
import dev.tilechol.solver.statistics.Sample;
import dev.tilechol.solver.statistics.Trend;
import dev.tilechol.solver.statistics.fit.Fitter;

/**
 * Observed values that still lack a covariance: give one with {@link #condition}, or estimate it
 * with {@link #fit}. It is immutable, and comes from {@link GaussianProcess#of}.
 */
public final class Observations {
  private final Sample sample;

  Observations(Sample sample) {
    this.sample = sample;
  }

  /** These observations with another form of mean than the unknown constant. */
  public Observations withMean(Mean mean) {
    return new Observations(new Sample(sample.design(), sample.values(), mean));
  }

  /** The covariance matrix of the observations, as {@link Solver#estimate} takes it. */
  public SymmetricMatrix matrix(Covariance covariance) {
    return sample.matrix(covariance);
  }

  /** A rough covariance from the scales of the data, good enough to estimate a fit's cost with. */
  public Covariance guess(FitOptions options) {
    return Fitter.guess(new Trend(sample), options.search());
  }

  /**
   * The process with the given covariance, given these observations. It factors their matrix.
   *
   * @throws BadInputException if the trend's columns are collinear
   * @throws NotPositiveDefiniteException if the matrix is singular
   */
  public GaussianProcess condition(Solver solver, Covariance covariance) {
    Engine engine = Engine.of(solver);
    return new GaussianProcess(engine, Posterior.of(engine, new Trend(sample), covariance), null);
  }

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
  public GaussianProcess fit(Solver solver, FitOptions options) {
    Engine engine = Engine.of(solver);
    Trend trend = new Trend(sample);
    Fitter.Outcome outcome = new Fitter(engine, trend, options.search()).run();
    return new GaussianProcess(
        engine, Posterior.of(engine, trend, outcome.covariance()), outcome.fit());
  }
}
