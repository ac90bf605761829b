package dev.tilechol.solver.api;

/**
 * How close a factor is to its matrix.
 *
 * @param tolerance the one used. In a flat factor, with A scaled to unit diagonal, each tile of A -
 *     L Lᵀ has a Frobenius norm of at most about this; in a nested one it is the threshold on the
 *     correlations that each tile drops
 * @param residual in a flat factor it estimates ‖A - L Lᵀ‖ / ‖A‖ in the Frobenius norm, from
 *     sampled rows of the true A; in a nested one it is the distortion over √n
 * @param logDeterminantError estimates how far the log-determinant may lie from the dense answer,
 *     erring high
 * @param distortion estimates the Frobenius norm of L⁻¹ A L⁻ᵀ - I; NaN for a flat factor
 */
public record Accuracy(
    double tolerance, double residual, double logDeterminantError, double distortion) {}
