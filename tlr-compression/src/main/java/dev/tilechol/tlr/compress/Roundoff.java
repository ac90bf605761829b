package dev.tilechol.tlr.compress;

/** The error below which arithmetic cannot tell a block from its approximation. */
final class Roundoff {
  private Roundoff() {}

  /** The norm of the rounding errors in a sum of products whose terms have this Frobenius norm. */
  static double of(double norm) {
    return 4e-16 * norm;
  }
}
