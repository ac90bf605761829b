package dev.tilechol.solver.api;

/**
 * How close a factor is to its matrix.
 *
 * @param tolerance the one used: with A scaled to unit diagonal, each tile of A - L Lᵀ has a
 *     Frobenius norm of at most about this
 * @param residual estimates ‖A - L Lᵀ‖ / ‖A‖ in the Frobenius norm, from sampled rows of the true A
 * @param logDeterminantError estimates how far the log-determinant may lie from the dense answer,
 *     erring high
 */
public record Accuracy(double tolerance, double residual, double logDeterminantError) {}
