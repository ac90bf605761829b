package dev.tilechol.solver.nested;

import dev.tilechol.inputs.matrix.Correlation;
import java.util.Arrays;

/**
 * A few points that stand for all those beyond some tiles, as one tile sees them. Each is drawn
 * from a box that looks small from there. The draws are keyed by the tile and the box.
 */
final class FarSample {
  /** No box looks small that is wider than this many times its distance. */
  private static final double WIDEST = 4;

  private final KdTree tree;
  private final Correlation correlation;
  private final int node;
  private final int[] excluded;
  private final double opening;
  private final double negligible;
  private int[] positions = new int[128];
  private int[] boxes = new int[128];
  private double[] weights = new double[128];
  private int size;

  /**
   * Samples around a node, leaving out the given tiles of its depth.
   *
   * @param opening the width, in distances, at which an adjacent box looks small; far ones may be
   *     wider
   * @param negligible boxes whose correlations cannot reach this, by their norm, are left out too
   */
  FarSample(
      TreeCovariance covariance, int node, int[] excluded, double opening, double negligible) {
    tree = covariance.tree();
    correlation = covariance.correlation();
    this.node = node;
    this.excluded = excluded;
    this.opening = opening;
    this.negligible = negligible;
    descend(1, 0, KdTree.depthOf(node), 0, excluded.length);
  }

  int size() {
    return size;
  }

  int[] positions() {
    return Arrays.copyOf(positions, size);
  }

  /** The box that a sample was drawn from. */
  int box(int sample) {
    return boxes[sample];
  }

  /** The number of points that a sample stands for. */
  double weight(int sample) {
    return weights[sample];
  }

  /** Visits a box of 2^height tiles, which holds the excluded ones in the given range. */
  private void descend(int box, int firstTile, int height, int from, int to) {
    if (from == to) {
      sample(box);
    } else if (height > 0) {
      int middleTile = firstTile + (1 << (height - 1));
      int middle = from;
      while (middle < to && excluded[middle] < middleTile) {
        middle++;
      }
      descend(2 * box, firstTile, height - 1, from, middle);
      descend(2 * box + 1, middleTile, height - 1, middle, to);
    }
  }

  private void sample(int box) {
    double gap = tree.gap(node, box);
    int points = tree.size(box);
    if (points == 0 || (gap > 1 && correlation.bound(gap) * Math.sqrt(points) <= negligible)) {
      return;
    }
    double width = tree.diameter(box);
    double small =
        opening * gap * Math.min(WIDEST, 1 + gap / (tree.diameter(node) + Double.MIN_NORMAL));
    if (width <= small) {
      int nearest = nearestPart(box);
      add(tree.start(nearest) + draw(box, tree.size(nearest)), box, points);
    } else if (!tree.isLeaf(box)) {
      sample(2 * box);
      sample(2 * box + 1);
    } else {
      int count = (int) Math.min(points, Math.ceil(width / small * (width / small)));
      for (int i = 0, first = draw(box, points); i < count; i++) {
        add(tree.start(box) + (first + i * points / count) % points, box, (double) points / count);
      }
    }
  }

  /** In a box that is wider than the range, only the nearest points matter. */
  private int nearestPart(int box) {
    while (!tree.isLeaf(box) && tree.diameter(box) > 2) {
      box = tree.gap(node, 2 * box) <= tree.gap(node, 2 * box + 1) ? 2 * box : 2 * box + 1;
    }
    return box;
  }

  private int draw(int box, int bound) {
    long bits = (((long) node << 32) + box) * 0x9E3779B97F4A7C15L;
    bits = (bits ^ (bits >>> 31)) * 0xBF58476D1CE4E5B9L;
    return (int) (((bits >>> 32) * bound) >>> 32);
  }

  private void add(int position, int box, double weight) {
    if (size == positions.length) {
      positions = Arrays.copyOf(positions, 2 * size);
      boxes = Arrays.copyOf(boxes, 2 * size);
      weights = Arrays.copyOf(weights, 2 * size);
    }
    positions[size] = position;
    boxes[size] = box;
    weights[size++] = weight;
  }
}
