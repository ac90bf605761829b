package dev.tilechol.inputs.matrix;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Orders points by a k-d tree that cuts at tile boundaries, and goes on within each tile. Tiles and
 * their halves are then compact, which keeps ranks low.
 */
public final class KdOrder {
  /** Cuts within a tile fall on multiples of this, the height of the widest vector panel. */
  private static final int LEAF = 32;

  private final double[][] axes;
  private final int tileSize;
  private final int[] order;
  private final SplittableRandom pivots = new SplittableRandom(0);

  private KdOrder(double[][] axes, int tileSize) {
    this.axes = axes;
    this.tileSize = tileSize;
    order = new int[axes[0].length];
    for (int i = 0; i < order.length; i++) {
      order[i] = i;
    }
  }

  /** The input row at each position, for points given as one array for each axis. */
  public static int[] of(double[][] axes, int tileSize) {
    var tree = new KdOrder(axes, tileSize);
    tree.split(0, tree.order.length);
    return tree.order;
  }

  /** As {@link #of}, but the first tile is a sample that follows the density of all points. */
  static int[] withSampleFirst(double[][] axes, int tileSize) {
    var tree = new KdOrder(axes, tileSize);
    tree.sample(0, tree.order.length, 0, tileSize);
    tree.split(0, tileSize);
    tree.split(tileSize, tree.order.length);
    return tree.order;
  }

  /** The indices of the {@code count} least values, of which there must be more. */
  static int[] least(double[] values, int count) {
    var line = new KdOrder(new double[][] {values}, count);
    line.select(0, values.length - 1, count, 0);
    return Arrays.copyOf(line.order, count);
  }

  /** The size of the first half of a range within a tile. */
  static int firstHalf(int size) {
    return Math.ceilDiv(size / 2, LEAF) * LEAF;
  }

  private void split(int from, int to) {
    int size = to - from;
    if (size <= Math.min(LEAF, tileSize)) {
      return;
    }
    int middle =
        from + (size > tileSize ? Math.ceilDiv(size, tileSize) / 2 * tileSize : firstHalf(size));
    select(from, to - 1, middle, widestAxis(from, to));
    split(from, middle);
    split(middle, to);
  }

  /**
   * Cuts a range into {@code count} cells of equal size, and moves the point nearest each cell's
   * centre to the positions from {@code place} on, all of which lie before later cells.
   */
  private void sample(int from, int to, int place, int count) {
    if (count == 1) {
      swap(place, central(from, to));
      return;
    }
    int half = count / 2;
    int middle = from + (int) ((long) (to - from) * half / count);
    select(from, to - 1, middle, widestAxis(from, to));
    sample(from, middle, place, half);
    sample(middle, to, place + half, count - half);
  }

  /** The position of the point nearest to the mean of a range. */
  private int central(int from, int to) {
    double[] squares = new double[to - from];
    for (double[] x : axes) {
      double mean = 0;
      for (int i = from; i < to; i++) {
        mean += x[order[i]] / squares.length;
      }
      for (int i = from; i < to; i++) {
        squares[i - from] += (x[order[i]] - mean) * (x[order[i]] - mean);
      }
    }
    int nearest = 0;
    for (int i = 1; i < squares.length; i++) {
      nearest = squares[i] < squares[nearest] ? i : nearest;
    }
    return from + nearest;
  }

  private void swap(int i, int j) {
    int row = order[i];
    order[i] = order[j];
    order[j] = row;
  }

  private int widestAxis(int from, int to) {
    int widest = 0;
    double greatest = -1;
    for (int axis = 0; axis < axes.length; axis++) {
      double low = Double.POSITIVE_INFINITY;
      double high = Double.NEGATIVE_INFINITY;
      for (int i = from; i < to; i++) {
        double x = axes[axis][order[i]];
        low = x < low ? x : low;
        high = x > high ? x : high;
      }
      if (high - low > greatest) {
        greatest = high - low;
        widest = axis;
      }
    }
    return widest;
  }

  /** Quickselect: afterwards all points before position k precede all from k on. */
  private void select(int left, int right, int k, int axis) {
    while (left < right) {
      int pivot = order[pivots.nextInt(left, right + 1)];
      int i = left;
      int j = right;
      while (i <= j) {
        while (precedes(order[i], pivot, axis)) {
          i++;
        }
        while (precedes(pivot, order[j], axis)) {
          j--;
        }
        if (i <= j) {
          swap(i++, j--);
        }
      }
      left = k >= i ? i : left;
      right = k <= j ? j : right;
      if (k > j && k < i) {
        return;
      }
    }
  }

  /** Ties go by the other axes, so a cut through points on one line stays straight. */
  private boolean precedes(int p, int q, int axis) {
    for (int step = 0; step < axes.length; step++) {
      double[] x = axes[axis];
      if (x[p] != x[q]) {
        return x[p] < x[q];
      }
      axis = axis + 1 == axes.length ? 0 : axis + 1;
    }
    return p < q;
  }
}
