package dev.tilechol.solver.engine;

/** For each site s, with c its covariances with the data, what kriging needs of r = L⁻¹ c. */
public final class Projection {
  private final double[] squaredNorms;
  private final double[][] products;

  Projection(double[] squaredNorms, double[][] products) {
    this.squaredNorms = squaredNorms;
    this.products = products;
  }

  /** rᵀr, by site. */
  public double[] squaredNorms() {
    return squaredNorms;
  }

  /** rᵀw, as {@code products[column][site]}, for each whitened column w. */
  public double[][] products() {
    return products;
  }
}
