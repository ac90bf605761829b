package dev.tilechol.solver.api;

/** Random draws from a Gaussian process. */
public final class Simulation {
  private final double[][] draws;
  private final Cholesky factor;
  private final double addedVariance;

  /** Holds the draws, which it does not copy, with what is known of how they were made. */
  public Simulation(double[][] draws, Cholesky factor, double addedVariance) {
    this.draws = draws;
    this.factor = factor;
    this.addedVariance = addedVariance;
  }

  /** The number of draws. */
  public int count() {
    return draws.length;
  }

  /** A copy of one draw, counted from 0, in the order of the sites. */
  public double[] draw(int index) {
    return draws[index].clone();
  }

  /**
   * The variance of white noise that was added to each site. It is 0 unless the field is so smooth
   * that its matrix is singular in double precision. It is then the least power of ten, times the
   * field's variance, that gives a factor, and the solver's warning listener then hears too.
   */
  public double addedVariance() {
    return addedVariance;
  }

  /** The factor that made the draws. It is closed, but still gives its accuracy and analysis. */
  public Cholesky factor() {
    return factor;
  }
}
