package dev.tilechol.solver.nested;

import dev.tilechol.solver.tree.KdTree;
import java.util.Arrays;

/**
 * A few points that stand for all those beyond some tiles, as one tile sees them. Each is drawn
 * from a box that looks small from there. The draws are keyed by the tile and the box. A term of a
 * formula that does not simply fall with distance adds a {@link TermSample} of its own.
 */
final class FarSample {
  /** The least and the greatest width, in distances, at which a box looks small. */
  private static final double NARROWEST = 0.22;

  private static final double WIDEST = 1.8;

  /**
   * A box this much smaller than its parent stands alone. No neighbours' samples show how its field
   * varies, so it needs several itself.
   */
  private static final double ALONE = 2.5;

  private static final int LEAST_FOR_SLOPES = 6;

  /**
   * No skeleton can be larger than its sample, so a small one is made finer, this often at most.
   */
  private static final int MOST_HALVINGS = 3;

  private final KdTree tree;
  private final TreeCovariance covariance;
  private final int node;
  private final int[] excluded;
  private final double opening;
  private double fineness;
  private final double negligible;
  private int[] positions = new int[128];
  private double[] noise = new double[128];
  private double[] weights = new double[128];
  private int size;

  /**
   * Samples around a node, leaving out the given tiles of its depth.
   *
   * @param opening the width, in distances, at which a box one diameter away looks small; farther
   *     ones may be wider
   * @param fineness how many times narrower than that all boxes must be
   * @param negligible boxes whose correlations cannot reach this, by their norm, are left out too
   */
  FarSample(
      TreeCovariance covariance,
      int node,
      int[] excluded,
      double opening,
      double fineness,
      double negligible) {
    tree = covariance.tree();
    this.covariance = covariance;
    this.node = node;
    this.excluded = excluded;
    this.opening = opening;
    this.negligible = negligible;
    int tries = covariance.radialBound(0) > 0 ? 1 + MOST_HALVINGS : 0;
    for (int halvings = 0; halvings < tries && size < 3 * plenty(); halvings++) {
      this.fineness = fineness * (1 << halvings);
      size = 0;
      descend(1, 0, KdTree.depthOf(node), 0, excluded.length);
    }
    for (TermTree term : covariance.termTrees()) {
      var own = new TermSample(term, tree, node, excluded, opening / fineness, negligible);
      for (TermSample.Pick pick : own.picks()) {
        add(pick.position(), covariance.noise(pick.position()), pick.weight());
      }
    }
  }

  int size() {
    return size;
  }

  int[] positions() {
    return Arrays.copyOf(positions, size);
  }

  /** The noise of the mean of the points that a sample stands for. */
  double noise(int sample) {
    return noise[sample] / weights[sample];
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
    if (points == 0 || (gap > 1 && covariance.radialBound(gap) * Math.sqrt(points) <= negligible)) {
      return;
    }
    double width = tree.diameter(box);
    double apart = gap / (tree.diameter(node) + Double.MIN_NORMAL);
    double small =
        gap
            * Math.clamp(opening * apart * apart, NARROWEST, Math.min(WIDEST, 4 * opening))
            / fineness;
    if (width > 0 && width <= gap && tree.diameter(box / 2) > ALONE * width) {
      double wanted =
          Math.max(
              width / small * (width / small), apart < 3 ? fineness * plenty() : LEAST_FOR_SLOPES);
      addEvenly(nearestPart(box), wanted, box);
    } else if (width <= small) {
      addEvenly(nearestPart(box), 1, box);
    } else if (!tree.isLeaf(box)) {
      sample(2 * box);
      sample(2 * box + 1);
    } else {
      addEvenly(box, width / small * (width / small), box);
    }
  }

  /** About as many points as an even cloud would give within one distance. */
  private double plenty() {
    return Math.max(10, 1 / (opening * opening));
  }

  /** Draws about so many points from a part of a box, to stand for all of it. */
  private void addEvenly(int part, double wanted, int box) {
    int points = tree.size(part);
    int count = (int) Math.min(points, Math.ceil(wanted));
    long first = draw(box, points);
    for (long i = 0; i < count; i++) {
      add(
          tree.start(part) + (int) ((first + i * points / count) % points),
          covariance.leastNoise(box),
          (double) tree.size(box) / count);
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

  private void add(int position, double ownNoise, double weight) {
    if (size == positions.length) {
      positions = Arrays.copyOf(positions, 2 * size);
      noise = Arrays.copyOf(noise, 2 * size);
      weights = Arrays.copyOf(weights, 2 * size);
    }
    positions[size] = position;
    noise[size] = ownNoise;
    weights[size++] = weight;
  }
}
