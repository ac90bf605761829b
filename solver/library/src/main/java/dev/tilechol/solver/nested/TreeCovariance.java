package dev.tilechol.solver.nested;

import dev.tilechol.inputs.matrix.Correlation;
import dev.tilechol.inputs.matrix.FormulaCorrelation;
import dev.tilechol.inputs.matrix.PointCovariance;
import dev.tilechol.solver.tree.KdTree;
import dev.tilechol.tlr.block.BlockProducts;
import dev.tilechol.tlr.block.Blocks;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The matrix in the order of its tree, and scaled so that its field has variance 1. */
final class TreeCovariance {
  private final KdTree tree;
  private final Matrix points;
  private final Correlation correlation;

  /** What each position has on the diagonal beside its correlation. */
  private final double[] noise;

  private final double[] leastNoise;
  private final List<TermTree> termTrees = new ArrayList<>();

  TreeCovariance(KdTree tree, Correlation correlation, double[] noise) {
    this.tree = tree;
    this.correlation = correlation;
    this.noise = noise;
    points = tree.points();
    if (correlation instanceof FormulaCorrelation formula) {
      formula
          .otherTerms()
          .forEach(term -> termTrees.add(new TermTree(term, formula.weight(term), tree)));
    }
    leastNoise = new double[2 << tree.depth()];
    for (int node = leastNoise.length - 1; node > 0; node--) {
      leastNoise[node] =
          tree.isLeaf(node)
              ? Arrays.stream(noise, tree.start(node), tree.end(node)).min().orElse(0)
              : Math.min(leastNoise[2 * node], leastNoise[2 * node + 1]);
    }
  }

  static TreeCovariance of(PointCovariance covariance, KdTree tree) {
    double[] noise = new double[tree.size()];
    Arrays.setAll(noise, p -> covariance.relativeDiagonal(tree.inputRows()[p]));
    return new TreeCovariance(tree, covariance.correlation(), noise);
  }

  /** Whether this is that covariance, but for its variance. */
  boolean isOf(PointCovariance covariance) {
    int[] rows = tree.inputRows();
    double[][] axes = covariance.axes();
    return covariance.size() == rows.length
        && axes.length == points.columns()
        && covariance.correlation().name().equals(correlation.name())
        && IntStream.range(0, rows.length)
            .allMatch(
                p ->
                    noise[p] == covariance.relativeDiagonal(rows[p])
                        && IntStream.range(0, axes.length)
                            .allMatch(axis -> axes[axis][rows[p]] == points.get(p, axis)));
  }

  /** The matrix of one box's points. */
  PointCovariance within(int node) {
    double[][] axes = new double[points.columns()][];
    Arrays.setAll(
        axes, axis -> Arrays.copyOfRange(tree.axis(axis), tree.start(node), tree.end(node)));
    double[] diagonal =
        Arrays.stream(tree.positions(node))
            .mapToDouble(p -> noise[p] * deviation(p) * deviation(p))
            .toArray();
    return new PointCovariance(axes, correlation, 1, diagonal);
  }

  /** See {@link Correlation#deviation}. */
  double deviation(int position) {
    return correlation.deviation(axis -> points.get(position, axis));
  }

  /** The same for each of some sites. */
  double[] deviations(double[][] siteAxes) {
    double[] deviations = new double[siteAxes[0].length];
    Arrays.setAll(deviations, site -> correlation.deviation(axis -> siteAxes[axis][site]));
    return deviations;
  }

  /** By position. Do not change them. */
  double[] noise() {
    return noise;
  }

  KdTree tree() {
    return tree;
  }

  Correlation correlation() {
    return correlation;
  }

  /** One for each term that does not simply fall with distance. */
  List<TermTree> termTrees() {
    return termTrees;
  }

  /** The greatest sum of the other terms, this far apart or farther. */
  double radialBound(double gap) {
    return correlation instanceof FormulaCorrelation formula
        ? formula.radialBound(gap)
        : correlation.bound(gap);
  }

  /** Whether nearby data screen a site from those that lie further off in the tree. */
  boolean isLocal() {
    return correlation.isLocal();
  }

  double noise(int position) {
    return noise[position];
  }

  double leastNoise(int node) {
    return leastNoise[node];
  }

  /** The coordinates of some positions, in scratch space. */
  Matrix points(int[] positions, Workspace work) {
    return pick(points, positions, work.padded(positions.length, points.columns()));
  }

  /**
   * Takes some rows of points. The padding repeats the last, so that its distances are like theirs.
   */
  static Matrix pick(Matrix points, int[] rows, Matrix into) {
    Blocks.select(1, points, rows, Blocks.all(points.columns()), into);
    double[] data = into.data();
    for (int axis = 0; axis < into.columns() && rows.length > 0; axis++) {
      int end = into.index(rows.length, axis);
      Arrays.fill(data, end, into.index(0, axis + 1), data[end - 1]);
    }
    return into;
  }

  /** The correlations between two sets of points, without noise, in scratch space. */
  Matrix between(Matrix x, Matrix y, Workspace work) {
    Matrix block = work.padded(x.rows(), y.rows());
    correlation.fillPadded(x, y, block, work);
    return block;
  }

  /** The diagonal block of some positions, whose coordinates are x, in scratch space. */
  Matrix among(int[] positions, Matrix x, Workspace work) {
    Matrix block = between(x, x, work);
    for (int i = 0; i < positions.length; i++) {
      block.data()[block.index(i, i)] += noise[positions[i]];
    }
    return block;
  }

  /**
   * Adds the correlations of points with some positions, times their charges, to a row for each
   * point.
   */
  void addField(Matrix points, int[] sources, Matrix charges, Matrix sum, Workspace work) {
    long mark = work.mark();
    Matrix others = points(sources, work);
    long inner = work.mark();
    // A strip is multiplied while it is still in the first-level cache.
    int width = Math.max(8, 3072 / Math.max(8, points.rows()));
    for (int j = 0; j < sources.length; j += width) {
      int count = Math.min(width, sources.length - j);
      BlockProducts.addOuter(
          between(points, others.rowRange(j, count), work),
          charges.columnRange(j, count),
          sum,
          work);
      work.release(inner);
    }
    work.release(mark);
  }
}
