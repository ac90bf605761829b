package dev.tilechol.solver.statistics.process;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.api.FitOptions;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.Mean;
import dev.tilechol.solver.api.Observations;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.statistics.ObservedSample;
import dev.tilechol.solver.statistics.Trend;
import dev.tilechol.solver.statistics.TrendColumns;
import dev.tilechol.solver.statistics.fit.Fitter;

/** A sample, as the API shows it. */
final class SampleObservations extends Observations {
  private final ObservedSample sample;

  SampleObservations(ObservedSample sample) {
    this.sample = sample;
  }

  @Override
  public Observations withMean(Mean mean) {
    return new SampleObservations(new ObservedSample(sample.sites(), sample.values(), mean));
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
