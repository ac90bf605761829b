package dev.tilechol.tlr.compress;

/**
 * The fractions of a tile's tolerance that the steps of its compression may drop. Their errors are
 * nearly uncorrelated, so the squares of the fractions add up to at most 1.
 *
 * @param products for cutting all the products of tiles to their numerical ranks
 * @param range for what the sampled range of the sum misses
 * @param truncation for cutting that range down
 */
public record ToleranceSplit(double products, double range, double truncation) {
  /** For approximating A's own block. */
  static final double BLOCK = 0.2;

  /** For all the partial sums of a tile together. */
  private static final double PARTIAL_SUMS = 0.35;

  /** The other steps of a sum that holds A's block. */
  static final ToleranceSplit WITH_BLOCK = new ToleranceSplit(0.3, 0.5, 0.7);

  /** A partial sum of products alone, which are most of its work. */
  static final ToleranceSplit PRODUCTS_ONLY = new ToleranceSplit(0.6, 0.4, 0.6);

  /**
   * On a diagonal tile, for the trace of all that is left out of the squares of its row. It is
   * small since that part is positive semidefinite: it cannot cause a breakdown, but its effects on
   * the determinant add up where others cancel.
   */
  public static final double SQUARES = 0.05;

  /** The fraction for each of a tile's partial sums, if it has so many. */
  public static double ofPartialSum(int count) {
    return PARTIAL_SUMS / Math.sqrt(count);
  }
}
