package dev.tilechol.solver.tree;

import dev.tilechol.solver.ranks.ParallelLoop;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A complete binary tree of boxes over points, each cut at the median of its widest axis. Box i of
 * a depth is the node 2^depth + i, so the children of a node are twice it and the next.
 */
public final class KdTree {
  private final int n;
  private final int dimensions;
  private final int depth;

  /** By position, one axis after the other. */
  private final double[] coordinates;

  private final int[] inputRows;

  /** For each node, the least and the greatest coordinate along each axis. */
  private final double[] bounds;

  private final double[] diameters;

  /** Orders the points until no leaf has more than {@code leafSize}. */
  public KdTree(double[][] axes, int leafSize, Workspace work) {
    this(axes, IntStream.range(0, axes[0].length).toArray(), depthFor(axes[0].length, leafSize));
    for (int d = 0; d <= depth; d++) {
      int first = 1 << d;
      ParallelLoop.run(first, 1000L * n / first, work, (i, _) -> cut(first + i));
    }
  }

  private KdTree(double[][] axes, int[] inputRows, int depth) {
    n = inputRows.length;
    dimensions = axes.length;
    this.depth = depth;
    this.inputRows = inputRows;
    coordinates = new double[Math.multiplyExact(n, dimensions)];
    for (int axis = 0; axis < dimensions; axis++) {
      System.arraycopy(axes[axis], 0, coordinates, axis * n, n);
    }
    bounds = new double[(2 << depth) * 2 * dimensions];
    diameters = new double[2 << depth];
  }

  /** The tree over points that are in its order already. */
  public static KdTree ofOrdered(double[][] axes, int[] inputRows, int depth) {
    var tree = new KdTree(axes, inputRows, depth);
    IntStream.range(1, 2 << depth).forEach(tree::measure);
    return tree;
  }

  public static int depthFor(int n, int leafSize) {
    return 32 - Integer.numberOfLeadingZeros(Math.ceilDiv(n, leafSize) - 1);
  }

  public static int depthOf(int node) {
    return 31 - Integer.numberOfLeadingZeros(node);
  }

  public int size() {
    return n;
  }

  /** The depth of the leaves. */
  public int depth() {
    return depth;
  }

  /** The most points in a leaf. */
  public int leafSize() {
    return Math.ceilDiv(n, 1 << depth);
  }

  /** One coordinate of each position. */
  public double[] axis(int axis) {
    return Arrays.copyOfRange(coordinates, axis * n, (axis + 1) * n);
  }

  public boolean isLeaf(int node) {
    return node >= 1 << depth;
  }

  /** A row for each position, and a column for each axis. */
  public Matrix points() {
    return Matrix.wrap(coordinates, n, dimensions);
  }

  /** The input row at each position. Do not change them. */
  public int[] inputRows() {
    return inputRows;
  }

  public int start(int node) {
    int d = depthOf(node);
    return (int) (((long) n * (node - (1 << d))) >> d);
  }

  public int end(int node) {
    int d = depthOf(node);
    return (int) (((long) n * (node + 1 - (1 << d))) >> d);
  }

  public int size(int node) {
    return end(node) - start(node);
  }

  /** The leaf that holds a position. */
  public int leafOf(int position) {
    return (1 << depth) + (int) ((((position + 1L) << depth) - 1) / n);
  }

  public int[] positions(int node) {
    int[] positions = new int[size(node)];
    int start = start(node);
    Arrays.setAll(positions, i -> start + i);
    return positions;
  }

  public double diameter(int node) {
    return diameters[node];
  }

  public double low(int node, int axis) {
    return bounds[2 * (dimensions * node + axis)];
  }

  public double high(int node, int axis) {
    return bounds[2 * (dimensions * node + axis) + 1];
  }

  /** The distance between two boxes. */
  public double gap(int node, int other) {
    return gap(node, this, other);
  }

  /** The distance between a box of this tree and one of another. */
  public double gap(int node, KdTree tree, int other) {
    double sum = 0;
    int a = 2 * dimensions * node;
    int b = 2 * dimensions * other;
    for (int i = 0; i < 2 * dimensions; i += 2) {
      double above = bounds[a + i] - tree.bounds[b + i + 1];
      double below = tree.bounds[b + i] - bounds[a + i + 1];
      double gap = above > 0 ? above : below > 0 ? below : 0;
      sum += gap * gap;
    }
    return Math.sqrt(sum);
  }

  /** The distance between a box and the point at a position of another tree. */
  public double distance(int node, KdTree tree, int position) {
    double sum = 0;
    for (int axis = 0, at = 2 * dimensions * node; axis < dimensions; axis++, at += 2) {
      double x = tree.coordinates[axis * tree.n + position];
      double gap = x < bounds[at] ? bounds[at] - x : x > bounds[at + 1] ? x - bounds[at + 1] : 0;
      sum += gap * gap;
    }
    return Math.sqrt(sum);
  }

  /** Between the point at a position of this tree and that at one of another. */
  public double squaredDistance(int own, KdTree tree, int position) {
    double sum = 0;
    for (int axis = 0; axis < dimensions; axis++) {
      double difference = coordinates[axis * n + own] - tree.coordinates[axis * tree.n + position];
      sum += difference * difference;
    }
    return sum;
  }

  /** So many leaves, or all, in the order of their gaps to a box. */
  public int[] nearestLeaves(int node, int count) {
    record Box(int node, double gap) {}
    var queue =
        new PriorityQueue<>(
            Comparator.comparingDouble(Box::gap).thenComparingInt(box -> -box.node));
    queue.add(new Box(1, 0));
    int[] leaves = new int[Math.min(count, 1 << depth)];
    for (int found = 0; found < leaves.length; ) {
      int next = queue.remove().node();
      if (isLeaf(next)) {
        leaves[found++] = next;
      } else {
        queue.add(new Box(2 * next, gap(node, 2 * next)));
        queue.add(new Box(2 * next + 1, gap(node, 2 * next + 1)));
      }
    }
    return leaves;
  }

  /** The leaf whose box lies nearest to the point at a position of another tree. */
  public int nearestLeaf(KdTree tree, int position) {
    return nearestLeaf(tree, position, leaf -> distance(leaf, tree, position));
  }

  /** The leaf that holds the nearest point to it. Boxes touch where coordinates tie. */
  public int leafOfNearestPoint(KdTree tree, int position) {
    return nearestLeaf(
        tree,
        position,
        leaf -> {
          double least = Double.POSITIVE_INFINITY;
          for (int p = start(leaf), end = end(leaf); p < end; p++) {
            least = Math.min(least, squaredDistance(p, tree, position));
          }
          return Math.sqrt(least);
        });
  }

  /** By a distance that is no less than that of the leaf's box. */
  private int nearestLeaf(KdTree tree, int position, IntToDoubleFunction leafDistance) {
    int best = 1 << depth;
    double least = Double.POSITIVE_INFINITY;
    int[] stack = new int[depth + 1];
    stack[0] = 1;
    for (int size = 1; size > 0; ) {
      int node = stack[--size];
      if (distance(node, tree, position) >= least) {
        continue;
      }
      if (isLeaf(node)) {
        double found = leafDistance.applyAsDouble(node);
        best = found < least ? node : best;
        least = Math.min(least, found);
      } else {
        boolean left = distance(2 * node, tree, position) <= distance(2 * node + 1, tree, position);
        stack[size++] = left ? 2 * node + 1 : 2 * node;
        stack[size++] = left ? 2 * node : 2 * node + 1;
      }
    }
    return best;
  }

  private void cut(int node) {
    int widest = measure(node);
    if (!isLeaf(node)) {
      select(start(node), end(node) - 1, end(2 * node), widest, new SplittableRandom(node));
    }
  }

  /** Finds a box's bounds, and returns its widest axis. */
  private int measure(int node) {
    int from = start(node);
    int to = end(node);
    int widest = 0;
    double greatest = 0;
    double squares = 0;
    for (int axis = 0; axis < dimensions && from < to; axis++) {
      double width = measure(axis * n + from, axis * n + to, 2 * (dimensions * node + axis));
      squares += width * width;
      // Rounding must not choose between the equal sides of a grid's boxes.
      if (width > greatest * (1 + 1e-9)) {
        greatest = width;
        widest = axis;
      }
    }
    diameters[node] = Math.sqrt(squares);
    return widest;
  }

  private double measure(int from, int to, int at) {
    double low = coordinates[from];
    double high = low;
    for (int i = from; i < to; i++) {
      double x = coordinates[i];
      low = x < low ? x : low;
      high = x > high ? x : high;
    }
    bounds[at] = low;
    bounds[at + 1] = high;
    return high - low;
  }

  /** Quickselect: afterwards all points before position k precede all from k on. */
  private void select(int left, int right, int k, int axis, SplittableRandom random) {
    while (left < right) {
      swap(random.nextInt(left, right + 1), right);
      int split = partition(left, right, axis);
      if (split == k) {
        return;
      }
      left = split < k ? split + 1 : left;
      right = split > k ? split - 1 : right;
    }
  }

  /** Moves the point at {@code pivot}, the last, to its place among those from {@code i} on. */
  private int partition(int i, int pivot, int axis) {
    int j = pivot - 1;
    int at = axis * n;
    double x = coordinates[at + pivot];
    while (true) {
      while (i <= j
          && (coordinates[at + i] < x || (coordinates[at + i] == x && precedes(i, pivot)))) {
        i++;
      }
      while (i <= j
          && (coordinates[at + j] > x || (coordinates[at + j] == x && precedes(pivot, j)))) {
        j--;
      }
      if (i >= j) {
        swap(i, pivot);
        return i;
      }
      swap(i++, j--);
    }
  }

  /** Ties go by the other axes, so a cut through points on one line stays straight. */
  private boolean precedes(int p, int q) {
    for (int at = 0; at < coordinates.length; at += n) {
      if (coordinates[at + p] != coordinates[at + q]) {
        return coordinates[at + p] < coordinates[at + q];
      }
    }
    return inputRows[p] < inputRows[q];
  }

  private void swap(int p, int q) {
    for (int at = 0; at < coordinates.length; at += n) {
      double x = coordinates[at + p];
      coordinates[at + p] = coordinates[at + q];
      coordinates[at + q] = x;
    }
    int row = inputRows[p];
    inputRows[p] = inputRows[q];
    inputRows[q] = row;
  }
}
