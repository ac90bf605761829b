package dev.tilechol.solver.factorization;

/**
 * How far a log-likelihood may lie from the dense answer.
 *
 * @param compression the part that a tighter tolerance removes
 * @param rounding the part that it does not
 * @param quadraticCorrection what must be added to ‖L⁻¹(z - mean)‖² for the error to hold
 */
public record LikelihoodError(double compression, double rounding, double quadraticCorrection) {
  public static final double UNIT_ROUNDOFF = 0x1p-53;

  /** The error of a likelihood that takes no correction. */
  public LikelihoodError(double compression, double rounding) {
    this(compression, rounding, 0);
  }

  public double total() {
    return compression + rounding;
  }
}
