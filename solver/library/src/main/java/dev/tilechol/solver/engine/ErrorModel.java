package dev.tilechol.solver.engine;

import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.solve.DistributedTiles;
import dev.tilechol.solver.solve.Sweep;
import dev.tilechol.tlr.compress.DiagonalSum;
import dev.tilechol.tlr.dense.Matrix;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.SplittableRandom;

/**
 * Turns the norms that compression dropped into errors of the log-likelihood. With E = A - L Lᵀ,
 * the log-determinant moves by tr(A⁻¹E), and the quadratic form by aᵀE a, where a = A⁻¹(z - mean).
 * Each tile of E is taken as noise of known norm; docs/accuracy.md gives the formula.
 */
final class ErrorModel {
  static final double UNIT_ROUNDOFF = 0x1p-53;

  /** An eigenvalue this small, with a unit diagonal, is no larger than the rounding of entries. */
  private static final double LEAST_EIGENVALUE = 8 * UNIT_ROUNDOFF;

  /** Rounding moves the least eigenvalue less than this between two factors of one matrix. */
  private static final double SAFE_EIGENVALUE = 16 * LEAST_EIGENVALUE;

  private static final int PROBES = 4;
  private static final double QUADRATIC_MARGIN = 20;
  private static final double DETERMINANT_MARGIN = 5;
  private static final double ROUNDING_MARGIN = 10;

  private final double tolerance;
  private final LikelihoodError determinant;
  private final OptionalInt singularPosition;

  ErrorModel(DistributedTiles factor, double tolerance, double logDeterminant, long seed) {
    this.tolerance = tolerance;
    int n = factor.tiling().n();
    Matrix probes = probes(factor, seed);
    double trace = probes.squaredNorm() / PROBES;
    determinant =
        new LikelihoodError(
            DETERMINANT_MARGIN * droppedAlong(factor, probes),
            ROUNDING_MARGIN * UNIT_ROUNDOFF * (trace + Math.abs(logDeterminant) + n));
    singularPosition = nullDirection(factor, probes, LEAST_EIGENVALUE);
  }

  /** Whether another factor of this matrix might have a {@link #singularPosition}. */
  static boolean isNearlySingular(DistributedTiles factor, long seed) {
    return nullDirection(factor, probes(factor, seed), SAFE_EIGENVALUE).isPresent();
  }

  /** Probes the inverse with one backward solve: L⁻ᵀg has covariance A⁻¹ for Gaussian g. */
  private static Matrix probes(DistributedTiles factor, long seed) {
    int n = factor.tiling().n();
    var random = new SplittableRandom(seed);
    double[] noise = new double[Math.multiplyExact(n, PROBES)];
    Arrays.setAll(noise, _ -> random.nextGaussian());
    return factor.apply(Sweep.BACKWARD, Matrix.wrap(noise, n, PROBES));
  }

  /** The error that the log-determinant brings to a log-likelihood, which is half of its own. */
  LikelihoodError determinant() {
    return determinant;
  }

  /** If the matrix is singular to double precision, the position that counts most in that. */
  OptionalInt singularPosition() {
    return singularPosition;
  }

  /** The error of the whole log-likelihood, given L⁻¹(z - mean). */
  LikelihoodError likelihood(DistributedTiles factor, Matrix whitened) {
    Matrix a = factor.apply(Sweep.BACKWARD, whitened);
    return new LikelihoodError(
        determinant.compression() + QUADRATIC_MARGIN * droppedAlong(factor, a),
        determinant.rounding()
            + ROUNDING_MARGIN * UNIT_ROUNDOFF * (a.squaredNorm() + whitened.squaredNorm()));
  }

  /** The typical size of xᵀE x / 2 for a column x, were each tile of E noise of its norm. */
  private double droppedAlong(DistributedTiles factor, Matrix x) {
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
    double trace = exact ? 0 : DiagonalSum.SQUARES_SHARE * tolerance;
    return scattered + trace * Arrays.stream(meanSquares).sum() / 2;
  }

  /** Inverse iteration, whose growth never passes 1/λ for the least eigenvalue λ. */
  private static OptionalInt nullDirection(DistributedTiles factor, Matrix probes, double least) {
    // The trace of the inverse is at least 1/λ; four probes all but never find a hundredth of it.
    if (probes.squaredNorm() / PROBES * least < 0.01) {
      return OptionalInt.empty();
    }
    Matrix x = probes.column(0).copy();
    for (int step = 0; step < 3; step++) {
      x.scale(1 / Math.sqrt(x.squaredNorm()));
      x = factor.solve(x);
      if (!(Math.sqrt(x.squaredNorm()) * least < 1)) {
        return OptionalInt.of(x.largestInColumn(0));
      }
    }
    return OptionalInt.empty();
  }
}
