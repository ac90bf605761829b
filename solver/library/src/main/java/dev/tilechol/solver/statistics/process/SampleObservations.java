package dev.tilechol.solver.statistics.process;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.api.FitOptions;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.Mean;
import dev.tilechol.solver.api.Observations;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.api.Transform;
import dev.tilechol.solver.api.Variogram;
import dev.tilechol.solver.api.VariogramOptions;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.statistics.ObservedSample;
import dev.tilechol.solver.statistics.Trend;
import dev.tilechol.solver.statistics.TrendColumns;
import dev.tilechol.solver.statistics.fit.Fitter;
import dev.tilechol.solver.statistics.variogram.EmpiricalVariogram;
import java.util.Arrays;

/** A sample, as the API shows it. */
final class SampleObservations extends Observations {
  /** In the data's units. */
  private final double[] given;

  private final ObservedSample sample;

  SampleObservations(double[] given, ObservedSample sample) {
    this.given = given;
    this.sample = sample;
  }

  @Override
  public Observations withMean(Mean mean) {
    return new SampleObservations(
        given, new ObservedSample(sample.sites(), sample.values(), mean, sample.transform()));
  }

  @Override
  public Observations withTransform(Transform transform) {
    requireAdmitted(transform, given);
    double[] values = Arrays.stream(given).map(transform::apply).toArray();
    return new SampleObservations(
        given, new ObservedSample(sample.sites(), values, sample.mean(), transform));
  }

  @Override
  public int trendSize() {
    return new TrendColumns(sample).size();
  }

  @Override
  public SymmetricMatrix matrix(Covariance covariance) {
    return sample.matrix(covariance);
  }

  @Override
  public Covariance guess(FitOptions options) {
    return Fitter.guess(new Trend(sample), options);
  }

  @Override
  public Variogram variogram(VariogramOptions options) {
    return EmpiricalVariogram.of(new Trend(sample), options);
  }

  @Override
  public GaussianProcess condition(Solver solver, Covariance covariance) {
    return new ConditionedProcess(Engine.of(solver), new Trend(sample), covariance, null);
  }

  @Override
  public GaussianProcess fit(Solver solver, FitOptions options) {
    Engine engine = Engine.of(solver);
    Trend trend = new Trend(sample);
    Fitter.FittedCovariance fitted = new Fitter(engine, trend, options).run();
    return new ConditionedProcess(engine, trend, fitted.covariance(), fitted.fit());
  }
}
