package dev.tilechol.solver.nested;

import dev.tilechol.tlr.block.BlockCholesky;
import dev.tilechol.tlr.block.BlockProducts;
import dev.tilechol.tlr.block.Blocks;
import dev.tilechol.tlr.block.RowInterpolation;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * How a tile's values correlate with all that lies beyond its near tiles. Its blocks with the ring
 * and with a far sample are whitened on both sides, so their singular values are canonical
 * correlations.
 */
final class OuterCorrelations {
  /** Keeps a sample's covariance matrix definite where there is no noise. */
  private static final double JITTER = 1e-13;

  /** The samples of a formula's terms are large, and are whitened in pieces as the ring is. */
  private static final int PIECE = 96;

  private final Matrix root;
  private final Matrix whitener;
  private final double threshold;
  private final Workspace work;
  private final Matrix gram;

  /** The sum of the other whiteners' squared norms, by which they magnify rounding errors. */
  private double magnification;

  /** L⁻¹, if each block must be whitened with it before it is squared. */
  private final @Nullable Matrix inverseRoot;

  OuterCorrelations(BlockCholesky diagonal, double threshold, Workspace work) {
    root = diagonal.root();
    whitener = diagonal.whitener(work);
    this.threshold = threshold;
    this.work = work;
    gram = Blocks.zeros(root.rows(), root.rows(), work);
    // Whitening the sum of the squares is cheaper, but magnifies its rounding by the condition.
    double rounding = 0x1p-53 * Blocks.squaredNorm(root) * Blocks.squaredNorm(whitener);
    inverseRoot =
        rounding < 0.05 * threshold * threshold ? null : Blocks.transposed(whitener, work);
  }

  /** Takes in the block with other points, given their whitener. */
  void add(Matrix block, Matrix otherWhitener) {
    Matrix white = BlockProducts.timesUpper(block, otherWhitener, work);
    magnification += inverseRoot == null ? 0 : squaredDiagonal(otherWhitener);
    BlockProducts.addGram(
        inverseRoot == null ? white : BlockProducts.lowerTimes(inverseRoot, white, work),
        gram,
        work);
  }

  /**
   * Takes in a sample. Each of its points has the noise of the mean of those that it stands for.
   */
  void add(Matrix points, FarSample sample, TreeCovariance covariance) {
    int[] positions = sample.positions();
    int pieces = covariance.termTrees().isEmpty() ? 1 : Math.ceilDiv(positions.length, PIECE);
    for (int piece = 0; piece < pieces; piece++) {
      long mark = work.mark();
      int first = positions.length * piece / pieces;
      int end = positions.length * (piece + 1) / pieces;
      Matrix far = covariance.points(Arrays.copyOfRange(positions, first, end), work);
      Matrix among = covariance.between(far, far, work);
      for (int i = 0; i < far.rows(); i++) {
        among.data()[among.index(i, i)] += sample.noise(first + i) + JITTER;
      }
      add(covariance.between(points, far, work), BlockCholesky.of(among, work).whitener(work));
      work.release(mark);
    }
  }

  /**
   * Chooses the skeleton. A redundant point's value, less its interpolant, has outer correlations
   * below the threshold.
   */
  RowInterpolation skeleton() {
    Blocks.mirror(gram);
    Matrix white = gram;
    if (inverseRoot == null) {
      white =
          BlockProducts.timesUpper(
              Blocks.transposed(BlockProducts.timesUpper(gram, whitener, work), work),
              whitener,
              work);
    }
    // Correlations that rounding alone would give must not swell the skeleton.
    double noise = 0x1p-104 * magnification * squaredDiagonal(whitener);
    Matrix seen = BlockCholesky.pivoted(white, Math.max(threshold * threshold, noise), work);
    Matrix basis = BlockProducts.lowerTimes(root, seen, work);
    Blocks.normalizeColumns(basis);
    return RowInterpolation.of(basis, 0, work);
  }

  private static double squaredDiagonal(Matrix u) {
    double sum = 0;
    for (int i = 0; i < u.rows(); i++) {
      sum += u.get(i, i) * u.get(i, i);
    }
    return sum;
  }
}
