package dev.tilechol.solver.statistics.process;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.solver.api.Draws;
import dev.tilechol.solver.api.Mean;
import dev.tilechol.solver.api.Observations;
import dev.tilechol.solver.api.ProcessFactory;
import dev.tilechol.solver.api.Simulation;
import dev.tilechol.solver.api.Sites;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.api.Transform;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.statistics.ObservedSample;
import dev.tilechol.solver.statistics.Sampler;

/** Makes Gaussian processes whose matrices the engine factors. */
public final class EngineProcessFactory implements ProcessFactory {
  /** For the service loader. */
  public EngineProcessFactory() {}

  @Override
  public Observations observe(Sites sites, double[] values) {
    return new SampleObservations(
        values, new ObservedSample(sites, values, Mean.constant(), Transform.NONE));
  }

  @Override
  public Simulation simulatePrior(Solver solver, Covariance covariance, Sites sites, Draws draws) {
    return new Sampler(Engine.of(solver), covariance, draws).unconditional(sites);
  }
}
