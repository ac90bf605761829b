package dev.tilechol.solver.api;

import dev.tilechol.solver.statistics.Sampler;

/** Random draws from a Gaussian process. */
public final class Simulation {
  private final Sampler.Drawn drawn;

  Simulation(Sampler.Drawn drawn) {
    this.drawn = drawn;
  }

  /** The number of draws. */
  public int count() {
    return drawn.draws().length;
  }

  /** A copy of one draw, counted from 0, in the order of the sites. */
  public double[] draw(int index) {
    return drawn.draws()[index].clone();
  }

  /**
   * The variance of white noise that was added to each site. It is 0 unless the field is so smooth
   * that its matrix is singular in double precision; the solver's warning listener then hears too.
   */
  public double addedVariance() {
    return drawn.addedVariance();
  }

  /** The factor that made the draws. It is closed, but still gives its accuracy and analysis. */
  public Cholesky factor() {
    return drawn.factor();
  }
}
