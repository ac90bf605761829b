package dev.tilechol.solver.nested;

import dev.tilechol.solver.tree.KdTree;
import dev.tilechol.tlr.block.BlockCholesky;
import dev.tilechol.tlr.block.BlockProducts;
import dev.tilechol.tlr.block.Blocks;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.util.Arrays;

/**
 * Kriging from the leaf of a site's nearest point alone, where that leaves little variance.
 *
 * <p>The factor's error in 1 - cᵀA⁻¹c is a share of 1, which would swamp a tiny variance. But with
 * the leaf's weights λ, cᵀA⁻¹c = cᵀλ + dᵀA⁻¹d for d = c - Aλ. The first term is exact, and the
 * error of the second is a share of what the leaf leaves.
 *
 * @param positions those of the leaves that take part
 * @param weights -λ, with a row for each site and a column for each position, in scratch space
 * @param explained cᵀλ for each site; 0 if its leaf takes no part
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier that is neither compared nor changed.
record LeafKriging(int[] positions, Matrix points, Matrix weights, double[] explained) {
  /** A leaf takes part if it leaves one of its sites less variance than {@code small}. */
  static LeafKriging of(
      TreeCovariance covariance, Matrix sites, int[] homes, double small, Workspace work) {
    KdTree tree = covariance.tree();
    int[] leaves = Arrays.stream(homes).distinct().toArray();
    Matrix weights = work.padded(sites.rows(), leaves.length * tree.leafSize());
    double[] explained = new double[sites.rows()];
    int[] positions = {};
    long mark = work.mark();
    for (int leaf : leaves) {
      int[] own = tree.positions(leaf);
      Matrix points = covariance.points(own, work);
      Matrix whitener = BlockCholesky.of(covariance.among(own, points, work), work).whitener(work);
      Matrix white =
          BlockProducts.timesUpper(covariance.between(sites, points, work), whitener, work);
      Blocks.scaleRows(
          white, Arrays.stream(homes).mapToDouble(home -> home == leaf ? -1 : 0).toArray());
      double[] squares = Blocks.rowSquares(white);
      if (Arrays.stream(squares).anyMatch(square -> 1 - square < small)) {
        Arrays.setAll(explained, i -> explained[i] + squares[i]);
        Blocks.copy(
            BlockProducts.outer(white, whitener, work),
            weights.columnRange(positions.length, own.length));
        positions = FactorColumn.join(positions, own);
      }
      work.release(mark);
    }
    return new LeafKriging(
        positions,
        covariance.points(positions, work),
        weights.columnRange(0, positions.length),
        explained);
  }

  /** Takes the field's part of Aλ from the sites' correlations with some points. */
  void subtractField(
      TreeCovariance covariance, Matrix others, Matrix correlations, Workspace work) {
    if (positions.length > 0) {
      BlockProducts.add(weights, covariance.between(points, others, work), correlations, work);
    }
  }
}
