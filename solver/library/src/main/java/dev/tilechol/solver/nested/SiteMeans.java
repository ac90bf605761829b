package dev.tilechol.solver.nested;

import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.solver.tree.KdTree;
import dev.tilechol.tlr.block.Blocks;
import dev.tilechol.tlr.dense.Matrix;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The sums cᵀw for the correlations c of sites with the data: a product over both sets of points.
 */
final class SiteMeans {
  /** Up to this many sites or points, the plain sum is cheaper than making bases. */
  private static final int MOST_PLAIN = 2000;

  private static final int GROUP = 32;

  private SiteMeans() {}

  /**
   * Returns {@code sums[vector][site]}; collective.
   *
   * @param weights a row for each vector
   * @param allowed what each vector's sums may be off by
   */
  static double[][] of(
      Ranks ranks,
      TreeCovariance covariance,
      double[][] siteAxes,
      Matrix weights,
      double[] allowed) {
    int n = covariance.tree().size();
    int sites = siteAxes[0].length;
    if (Math.min(n, sites) <= MOST_PLAIN) {
      return plain(ranks, covariance, siteAxes, weights);
    }
    Matrix points = covariance.tree().points();
    double[][] axes = new double[siteAxes.length][n + sites];
    for (int axis = 0; axis < axes.length; axis++) {
      System.arraycopy(points.data(), points.index(0, axis), axes[axis], 0, n);
      System.arraycopy(siteAxes[axis], 0, axes[axis], n, sites);
    }
    KdTree both = ranks.once(work -> new KdTree(axes, NestedPlan.LEAF_SIZE, work));
    int[][][] near = NearBoxes.of(both).orElse(null);
    if (near == null) {
      return plain(ranks, covariance, siteAxes, weights);
    }
    int[] rows = both.inputRows();
    int[] positions = new int[rows.length];
    IntStream.range(0, rows.length).forEach(p -> positions[rows[p]] = p);
    Matrix x = Matrix.padded(weights.rows(), rows.length);
    Blocks.setColumns(weights, positions, x);

    int[] ofSites = Arrays.copyOfRange(positions, n, n + sites);
    var union = new TreeCovariance(both, covariance.correlation(), new double[rows.length]);
    Matrix y =
        new CheckedProduct(ranks, union, near, TileOwners.even(both, ranks.count()), 1, ofSites)
            .times(x, allowed)
            .y();
    return bySite(y, sites, site -> ofSites[site]);
  }

  private static double[][] plain(
      Ranks ranks, TreeCovariance covariance, double[][] siteAxes, Matrix weights) {
    int sites = siteAxes[0].length;
    Matrix all =
        Matrix.wrap(
            Arrays.stream(siteAxes).flatMapToDouble(Arrays::stream).toArray(),
            sites,
            siteAxes.length);
    KdTree tree = covariance.tree();
    int boxes = 1 << Math.max(0, tree.depth() - 7);
    Matrix sums =
        ranks.shared(
            weights.rows(),
            sites,
            Math.ceilDiv(sites, GROUP),
            (group, whole, work) -> {
              int[] rows =
                  IntStream.range(group * GROUP, Math.min(sites, (group + 1) * GROUP)).toArray();
              Matrix points =
                  TreeCovariance.pick(all, rows, work.padded(rows.length, all.columns()));
              Matrix sum = Blocks.zeros(rows.length, weights.rows(), work);
              for (int node = boxes; node < 2 * boxes; node++) {
                covariance.addField(
                    points,
                    tree.positions(node),
                    weights.columnRange(tree.start(node), tree.size(node)),
                    sum,
                    work);
              }
              whole.columnRange(rows[0], rows.length).assignTransposed(sum);
            });
    return bySite(sums, sites, site -> site);
  }

  private static double[][] bySite(Matrix y, int sites, IntUnaryOperator column) {
    double[][] sums = new double[y.rows()][sites];
    for (int site = 0; site < sites; site++) {
      for (int c = 0; c < sums.length; c++) {
        sums[c][site] = y.get(c, column.applyAsInt(site));
      }
    }
    return sums;
  }
}
