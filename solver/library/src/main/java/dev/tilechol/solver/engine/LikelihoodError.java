package dev.tilechol.solver.engine;

/**
 * How far a log-likelihood may lie from the dense answer.
 *
 * @param compression the part that a tighter tolerance removes
 * @param rounding the part that it does not
 */
public record LikelihoodError(double compression, double rounding) {
  public double total() {
    return compression + rounding;
  }
}
