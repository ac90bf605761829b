package dev.tilechol.solver.statistics.process;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.Coefficient;
import dev.tilechol.solver.api.Draws;
import dev.tilechol.solver.api.Fit;
import dev.tilechol.solver.api.Folds;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.Likelihood;
import dev.tilechol.solver.api.ParameterEstimate;
import dev.tilechol.solver.api.Prediction;
import dev.tilechol.solver.api.Simulation;
import dev.tilechol.solver.api.Sites;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.statistics.CrossValidation;
import dev.tilechol.solver.statistics.FarSites;
import dev.tilechol.solver.statistics.ObservedSample;
import dev.tilechol.solver.statistics.Posterior;
import dev.tilechol.solver.statistics.Sampler;
import dev.tilechol.solver.statistics.Trend;
import dev.tilechol.solver.statistics.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A posterior, as the API shows it. */
final class ConditionedProcess extends GaussianProcess {
  /** A search can take errors of this size in the log-likelihood for a maximum. */
  private static final double TOO_NOISY = 1;

  private final Engine engine;
  private final Posterior posterior;
  private final Likelihood likelihood;
  private final @Nullable Fit fit;

  ConditionedProcess(Engine engine, Trend trend, Covariance covariance, @Nullable Fit fit) {
    Covariance tied = covariance.withLabelsOf(trend.sample().sites().points()).complete();
    var checked = Posterior.of(engine, trend, tied);
    this.engine = engine;
    this.posterior = checked.posterior();
    this.likelihood = checked.likelihood();
    this.fit = fit != null && likelihood.error() > TOO_NOISY ? unconverged(fit) : fit;
  }

  private static Fit unconverged(Fit fit) {
    List<ParameterEstimate> estimates =
        fit.estimates().stream()
            .map(
                found ->
                    new ParameterEstimate(
                        found.parameter(), OptionalDouble.empty(), found.atBound()))
            .toList();
    return new Fit(false, fit.evaluations(), estimates, fit.trendSize(), fit.practicalRanges());
  }

  @Override
  public Covariance covariance() {
    return posterior.covariance();
  }

  @Override
  public Likelihood likelihood() {
    return likelihood;
  }

  @Override
  public List<Coefficient> coefficients() {
    return posterior.gls().coefficients();
  }

  @Override
  public double[] residuals() {
    return posterior.gls().residuals();
  }

  @Override
  public Optional<Fit> fit() {
    return Optional.ofNullable(fit);
  }

  @Override
  public Cholesky factor() {
    return posterior.factor();
  }

  @Override
  public Prediction predict(Sites sites) {
    return posterior.predict(accepted(sites));
  }

  @Override
  public Prediction predictMean(Sites sites) {
    return posterior.predictMean(accepted(sites));
  }

  @Override
  public Simulation simulate(Sites sites, Draws draws) {
    return new Sampler(engine, covariance(), draws).conditional(posterior, accepted(sites));
  }

  @Override
  public Prediction crossValidate(Folds folds, IntConsumer listener) {
    return CrossValidation.run(engine, posterior, folds, listener);
  }

  @Override
  public void close() {
    posterior.factor().close();
  }

  /**
   * The user's sites, with the observations' mean noise if they have none. Far ones are refused.
   */
  private Sites accepted(Sites sites) {
    ObservedSample sample = posterior.trend().sample();
    if (!sites.allowsFar()) {
      FarSites.refuse(sample.sites().points(), sites.points(), covariance(), "Sites.allowFar()");
    }
    if (sites.noise().isPresent()) {
      return sites;
    }
    double[] noise = new double[sites.size()];
    Arrays.fill(noise, Vectors.mean(sample.noise()));
    return sites.withNoise(noise);
  }
}
