package dev.tilechol.solver.flat.driver;

import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.factorization.LikelihoodError;
import dev.tilechol.solver.factorization.Probes;
import dev.tilechol.solver.flat.Compression;
import dev.tilechol.solver.flat.solve.DistributedTiles;
import dev.tilechol.solver.flat.solve.Sweep;
import dev.tilechol.tlr.compress.ToleranceSplit;
import dev.tilechol.tlr.dense.Matrix;
import java.util.Arrays;

/**
 * Turns the norms that compression dropped into errors of the log-likelihood. With E = A - L Lᵀ,
 * the log-determinant moves by tr(A⁻¹E), and the quadratic form by aᵀE a, where a = A⁻¹(z - mean).
 * Each tile of E is taken as noise of known norm; docs/accuracy.md gives the formula.
 */
final class ErrorModel {
  private static final double QUADRATIC_MARGIN = 20;
  private static final double DETERMINANT_MARGIN = 5;
  private static final double ROUNDING = 10 * LikelihoodError.UNIT_ROUNDOFF;

  private final DistributedTiles factor;
  private final double tolerance;
  private final LikelihoodError determinant;

  ErrorModel(DistributedTiles factor, Compression compression, double logDeterminant) {
    this.factor = factor;
    tolerance = compression.tolerance();
    int n = factor.tiling().n();
    // For Gaussian g, L⁻ᵀg has covariance A⁻¹.
    Matrix probes = factor.apply(Sweep.BACKWARD, Probes.gaussian(n, compression.seed()));
    double trace = probes.squaredNorm() / probes.columns();
    determinant =
        new LikelihoodError(
            DETERMINANT_MARGIN * droppedAlong(probes),
            ROUNDING * (trace + Math.abs(logDeterminant) + n));
  }

  /** The error that the log-determinant brings to a log-likelihood, which is half of its own. */
  LikelihoodError determinant() {
    return determinant;
  }

  /** The error of the whole log-likelihood, given L⁻¹(z - mean). */
  LikelihoodError likelihood(Matrix whitened) {
    Matrix a = factor.apply(Sweep.BACKWARD, whitened);
    return new LikelihoodError(
        determinant.compression() + QUADRATIC_MARGIN * droppedAlong(a),
        determinant.rounding() + ROUNDING * (a.squaredNorm() + whitened.squaredNorm()));
  }

  /** The typical size of xᵀE x / 2 for a column x, were each tile of E noise of its norm. */
  private double droppedAlong(Matrix x) {
    Tiling tiling = factor.tiling();
    double[] meanSquares = new double[tiling.count()];
    Arrays.setAll(
        meanSquares,
        k ->
            x.rowRange(tiling.start(k), tiling.size(k)).squaredNorm()
                / x.columns()
                / tiling.size(k));
    double scattered = Math.sqrt(factor.sumOfDropped((m, k) -> meanSquares[m] * meanSquares[k]));
    // What the diagonal tiles lose is semidefinite, so it adds up where the rest cancels.
    boolean exact = tiling.count() == 1 && scattered == 0;
    double trace = exact ? 0 : ToleranceSplit.SQUARES * tolerance;
    return scattered + trace * Arrays.stream(meanSquares).sum() / 2;
  }
}
