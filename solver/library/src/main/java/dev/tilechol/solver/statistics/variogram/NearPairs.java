package dev.tilechol.solver.statistics.variogram;

import dev.tilechol.inputs.matrix.KdOrder;
import dev.tilechol.solver.statistics.Vectors;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;

/**
 * The pairs of points that may lie within a distance: the <i>candidates</i>. They come as pairs of
 * boxes of a k-d tree, so they can be counted and sampled without being listed.
 */
final class NearPairs {
  private static final int LEAF = 32;

  /** With more axes than this nearly all leaves are neighbours, so their number is bounded. */
  private static final int FEW_AXES = 4;

  private static final int MOST_LEAVES = 2048;

  /** Hears of two positions in the tree's order. */
  interface PairVisitor {
    void visit(int p, int q);
  }

  @SuppressWarnings("ArrayRecordComponent")
  private record Box(
      int from, int size, double[] low, double[] high, double diameter, List<Box> halves) {
    double gap(Box other) {
      double squares = 0;
      for (int axis = 0; axis < low.length; axis++) {
        double gap = Math.max(low[axis] - other.high[axis], other.low[axis] - high[axis]);
        squares += gap > 0 ? gap * gap : 0;
      }
      return Math.sqrt(squares);
    }

    /** Whether halving it would rule out many pairs. */
    boolean isCoarse(double radius) {
      return !halves.isEmpty() && diameter > radius / 2;
    }
  }

  private final int[] rows;
  private final double[][] axes;
  private final Box root;

  NearPairs(double[][] given) {
    int n = given[0].length;
    int leaf = given.length <= FEW_AXES ? LEAF : Math.max(LEAF, n / MOST_LEAVES);
    rows = KdOrder.of(given, leaf);
    axes = Arrays.stream(given).map(axis -> Vectors.pick(axis, rows)).toArray(double[][]::new);
    root = box(0, n, leaf);
  }

  /** The input row at each position. */
  int[] rows() {
    return rows;
  }

  /** The coordinates, by position. */
  double[][] axes() {
    return axes;
  }

  /** What {@link #sample} steps through, in which the pairs within one box stand twice. */
  long candidates(double radius) {
    long[] count = {0};
    forBoxes(root, root, radius, (a, b) -> count[0] += (long) a.size * b.size);
    return count[0];
  }

  /** Visits each candidate at most once, with the chance 1 / stride. */
  void sample(double radius, long stride, SplittableRandom random, PairVisitor visitor) {
    // Random steps, since even ones would fall in with the rows of a grid.
    long[] ahead = {random.nextLong(stride)};
    forBoxes(
        root,
        root,
        radius,
        (a, b) -> {
          long count = (long) a.size * b.size;
          long k = ahead[0];
          for (; k < count; k += stride == 1 ? 1 : random.nextLong(1, 2 * stride)) {
            int p = a.from + (int) (k / b.size);
            int q = b.from + (int) (k % b.size);
            if (a.from != b.from || p < q) {
              visitor.visit(p, q);
            }
          }
          ahead[0] = k - count;
        });
  }

  /** The two boxes are the same, or share no point. */
  private static void forBoxes(Box a, Box b, double radius, BiConsumer<Box, Box> action) {
    if (a.gap(b) > radius) {
      return;
    }
    if (!a.isCoarse(radius) && !b.isCoarse(radius)) {
      action.accept(a, b);
    } else if (a.from == b.from) {
      a.halves.forEach(half -> forBoxes(half, half, radius, action));
      forBoxes(a.halves.getFirst(), a.halves.getLast(), radius, action);
    } else if (a.isCoarse(radius) && (a.size >= b.size || !b.isCoarse(radius))) {
      a.halves.forEach(half -> forBoxes(half, b, radius, action));
    } else {
      b.halves.forEach(half -> forBoxes(a, half, radius, action));
    }
  }

  /** It cuts where {@link KdOrder} has. */
  private Box box(int from, int size, int leaf) {
    double[] low = new double[axes.length];
    double[] high = new double[axes.length];
    for (int axis = 0; axis < axes.length; axis++) {
      DoubleSummaryStatistics side =
          Arrays.stream(axes[axis], from, from + size).summaryStatistics();
      low[axis] = side.getMin();
      high[axis] = side.getMax();
    }
    double[] sides = high.clone();
    Vectors.addScaled(-1, low, sides);
    int half = Math.ceilDiv(size, leaf) / 2 * leaf;
    List<Box> halves =
        half == 0 ? List.of() : List.of(box(from, half, leaf), box(from + half, size - half, leaf));
    return new Box(from, size, low, high, Math.sqrt(Vectors.dot(sides, sides)), halves);
  }
}
