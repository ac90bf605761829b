package dev.tilechol.solver.nested;

import dev.tilechol.inputs.matrix.Correlation;
import dev.tilechol.solver.tree.KdTree;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** Which boxes of one depth lie near each other. Those of parents that are not near never do. */
final class NearBoxes {
  /** Boxes are near if their gap is less than this share of the smaller diameter. */
  static final double SEPARATION = 0.35;

  /** The work for a point grows as the square of its box's neighbours, whose mean this bounds. */
  private static final int MOST_NEIGHBOURS = 250;

  private NearBoxes() {}

  /**
   * For each depth and box, the near boxes in ascending order, with itself. Empty if they are too
   * many, as in many dimensions.
   */
  static Optional<int[][][]> of(KdTree tree) {
    int[][][] near = new int[tree.depth() + 1][][];
    near[0] = new int[][] {{0}};
    for (int depth = 1; depth <= tree.depth(); depth++) {
      near[depth] = new int[1 << depth][];
      double squares = 0;
      for (int t = 0; t < 1 << depth; t++) {
        near[depth][t] = among(tree, 1 << depth, t, near[depth - 1][t / 2]);
        squares += (double) near[depth][t].length * near[depth][t].length;
      }
      if (squares > (double) MOST_NEIGHBOURS * MOST_NEIGHBOURS * (1 << depth)) {
        return Optional.empty();
      }
    }
    return Optional.of(near);
  }

  /** The same lists of all boxes that are correlated at all, down to a depth. */
  static int[][][] correlated(KdTree tree, Correlation correlation, int deepest) {
    int[][][] near = new int[deepest + 1][][];
    near[0] = new int[][] {{0}};
    for (int depth = 1; depth <= deepest; depth++) {
      int first = 1 << depth;
      int[][] parents = near[depth - 1];
      near[depth] = new int[first][];
      Arrays.setAll(
          near[depth],
          t ->
              Arrays.stream(parents[t / 2])
                  .flatMap(p -> IntStream.of(2 * p, 2 * p + 1))
                  .filter(s -> correlation.bound(tree.gap(first + t, first + s)) > 0)
                  .toArray());
    }
    return near;
  }

  private static int[] among(KdTree tree, int firstNode, int t, int[] parents) {
    int[] near = new int[2 * parents.length];
    int count = 0;
    for (int i = 0; i < near.length; i++) {
      int s = 2 * parents[i / 2] + i % 2;
      double smaller = Math.min(tree.diameter(firstNode + t), tree.diameter(firstNode + s));
      if (s == t || tree.gap(firstNode + t, firstNode + s) < SEPARATION * smaller) {
        near[count++] = s;
      }
    }
    return Arrays.copyOf(near, count);
  }
}
