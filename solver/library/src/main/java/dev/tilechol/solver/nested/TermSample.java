package dev.tilechol.solver.nested;

import dev.tilechol.inputs.matrix.Correlation;
import dev.tilechol.solver.nested.TermTree.Span;
import dev.tilechol.solver.tree.KdTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The far points that one tile must see of a term which does not simply fall with distance. Each
 * factor parts its own axes into cells that look small from the tile: single labels, single places
 * within the tile's own extent, and wider cells further out. One point stands for each combination
 * of cells in which the term counts.
 */
final class TermSample {
  /** How many times wider, for their distance, far cells are than adjacent ones. */
  private static final double WIDEST = 4;

  /** A smooth factor has at least this many cells across all the data, for each 1 / opening. */
  private static final double LEAST_CELLS = 1.5;

  /** Times the opening, the ranges across which a smooth factor needs only one point. */
  private static final double SMOOTH_CELL = 2;

  /** Times 1 / opening², a sample has at most as many points as the tile, within these limits. */
  private static final int LEAST_LIMIT = 250;

  private static final int GREATEST_LIMIT = 1000;

  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private final TermTree term;
  private final KdTree tree;
  private final KdTree main;
  private final int node;
  private final int[] excluded;
  private final double opening;
  private final double negligible;

  /** By axis, the tile's box, and then that of the points which are looked at. */
  private final double[] low;

  private final double[] high;
  private final double[] otherLow;
  private final double[] otherHigh;

  private final List<View> views = new ArrayList<>();
  private final Map<Long, Pick> picks = new LinkedHashMap<>();

  /**
   * The tile, as one factor sees it.
   *
   * @param labels its own in ascending order, for a group
   * @param leastCell how wide a cell may be even within the tile
   */
  @SuppressWarnings("ArrayRecordComponent") // A carrier that is neither compared nor changed.
  private record View(Span span, double diameter, double[] labels, double leastCell) {}

  /**
   * A point that stands for others.
   *
   * @param weight their number
   * @param reach the term's greatest size between it and the tile
   */
  record Pick(int position, double weight, double reach) {
    Pick merge(Pick other) {
      Pick nearer = other.reach > reach ? other : this;
      return new Pick(nearer.position, weight + other.weight, nearer.reach);
    }
  }

  /** The arguments are those of a {@link FarSample}. */
  TermSample(
      TermTree term, KdTree main, int node, int[] excluded, double opening, double negligible) {
    this.term = term;
    this.main = main;
    this.node = node;
    this.excluded = excluded;
    this.opening = opening;
    this.negligible = negligible;
    tree = term.tree();
    double[][] axes = term.axes();
    low = new double[axes.length];
    high = new double[axes.length];
    otherLow = new double[axes.length];
    otherHigh = new double[axes.length];
    for (int axis = 0; axis < axes.length; axis++) {
      var range = Arrays.stream(axes[axis], main.start(node), main.end(node)).summaryStatistics();
      low[axis] = range.getMin();
      high[axis] = range.getMax();
    }
    lookAtBox(1);
    term.spans().forEach(span -> views.add(view(span)));
    if (main.size(node) > 0) {
      visit(1);
    }
  }

  /** Thinned evenly if they are very many: the term then leaves the tile little to eliminate. */
  List<Pick> picks() {
    List<Pick> all = List.copyOf(picks.values());
    double limit = Math.clamp(main.size(node), LEAST_LIMIT, GREATEST_LIMIT) / (opening * opening);
    double step = Math.max(1, all.size() / limit);
    List<Pick> kept = new ArrayList<>();
    for (double i = 0; i < all.size(); i += step) {
      Pick pick = all.get((int) i);
      kept.add(new Pick(pick.position, step * pick.weight, pick.reach));
    }
    return kept;
  }

  private View view(Span span) {
    Correlation shape = span.shape();
    double[] labels = {};
    if (span.ofLabels() && shape != null) {
      labels = Arrays.copyOfRange(term.axes()[span.first()], main.start(node), main.end(node));
      Arrays.sort(labels);
    }
    double diameter = diameter(span, low, high);
    if (shape == null || shape.separation() > 0) {
      return new View(span, diameter, labels, 0);
    }
    // Across a tile that is narrow beside its range, a smooth factor is a polynomial of low degree.
    double cell = Math.clamp(1 / Math.sqrt(diameter), SMOOTH_CELL, WIDEST * SMOOTH_CELL);
    double extent = diameter(span, otherLow, otherHigh);
    return new View(span, diameter, labels, opening * Math.min(cell, extent / LEAST_CELLS));
  }

  private void visit(int box) {
    if (isExcluded(term.firstPosition(box), term.lastPosition(box))) {
      return;
    }
    lookAtBox(box);
    if (reach() * Math.sqrt(tree.size(box)) <= negligible) {
      return;
    }
    if (looksSmall()) {
      int position = draw(box);
      if (position >= 0) {
        offer(position, tree.size(box));
      }
    } else if (!tree.isLeaf(box)) {
      visit(2 * box);
      visit(2 * box + 1);
    } else {
      for (int i = tree.start(box); i < tree.end(box); i++) {
        int position = tree.inputRows()[i];
        if (!isExcluded(position, position)) {
          offer(position, 1);
        }
      }
    }
  }

  /** A point that is not excluded, or -1. In a box wider than the range, the nearest matter. */
  private int draw(int box) {
    long bits = mix(node, box) >>> 33;
    if (tree.isLeaf(box)) {
      for (int i = 0, size = tree.size(box); i < size; i++) {
        int position = tree.inputRows()[tree.start(box) + (int) ((bits + i) % size)];
        if (!isExcluded(position, position)) {
          return position;
        }
      }
      return -1;
    }
    int first = 2 * box + (int) (bits & 1);
    if (tree.diameter(box) > 2) {
      lookAtBox(first);
      double reach = reach();
      lookAtBox(first ^ 1);
      first = reach() > reach ? first ^ 1 : first;
    }
    int position = draw(first);
    return position >= 0 ? position : draw(first ^ 1);
  }

  private void offer(int position, int weight) {
    for (int axis = 0; axis < low.length; axis++) {
      otherLow[axis] = term.axes()[axis][position];
      otherHigh[axis] = otherLow[axis];
    }
    long key = 0;
    for (View view : views) {
      double cell = cell(view);
      int exponent = Math.getExponent(cell);
      key = mix(key, exponent);
      for (int axis = view.span.first(); axis < view.span.end(); axis++) {
        double x = cell > 0 ? Math.floor(Math.scalb(otherLow[axis], -exponent)) : otherLow[axis];
        key = mix(key, Double.doubleToLongBits(x + 0.0));
      }
    }
    double reach = reach();
    if (reach > 0) {
      picks.merge(key, new Pick(position, weight, reach), Pick::merge);
    }
  }

  private void lookAtBox(int box) {
    for (int axis = 0; axis < low.length; axis++) {
      otherLow[axis] = tree.low(box, axis);
      otherHigh[axis] = tree.high(box, axis);
    }
  }

  /** The term's greatest size between the tile and the points that are looked at. */
  private double reach() {
    double reach = term.weight();
    for (View view : views) {
      Correlation shape = view.span.shape();
      if (shape != null && view.span.ofLabels()) {
        int at = Arrays.binarySearch(view.labels, otherLow[view.span.first()]);
        boolean shared =
            at >= 0
                || (~at < view.labels.length && view.labels[~at] <= otherHigh[view.span.first()]);
        reach *= shared ? 1 : 0;
      } else if (shape != null) {
        reach *= shape.bound(gap(view.span));
      }
    }
    return reach;
  }

  private boolean looksSmall() {
    for (View view : views) {
      if (diameter(view.span, otherLow, otherHigh) > cell(view)) {
        return false;
      }
    }
    return true;
  }

  /** How wide a factor's cells are where the points that are looked at lie. */
  private double cell(View view) {
    double gap = gap(view.span);
    double widening = Math.min(WIDEST, 1 + gap / (view.diameter + Double.MIN_NORMAL));
    return view.span.ofLabels() ? 0 : Math.max(view.leastCell, opening * gap * widening);
  }

  private double gap(Span span) {
    double sum = 0;
    for (int axis = span.first(); axis < span.end(); axis++) {
      double gap = Math.max(0, Math.max(otherLow[axis] - high[axis], low[axis] - otherHigh[axis]));
      sum += gap * gap;
    }
    return Math.sqrt(sum);
  }

  private static double diameter(Span span, double[] from, double[] to) {
    double sum = 0;
    for (int axis = span.first(); axis < span.end(); axis++) {
      sum += (to[axis] - from[axis]) * (to[axis] - from[axis]);
    }
    return Math.sqrt(sum);
  }

  /** Whether all the positions from one to another lie in excluded tiles. */
  private boolean isExcluded(int first, int last) {
    int depth = KdTree.depthOf(node);
    int from = (main.leafOf(first) >> (main.depth() - depth)) - (1 << depth);
    int to = (main.leafOf(last) >> (main.depth() - depth)) - (1 << depth);
    int at = Arrays.binarySearch(excluded, from);
    return at >= 0 && at + to - from < excluded.length && excluded[at + to - from] == to;
  }

  private static long mix(long key, long value) {
    long bits = (Long.rotateLeft(key, 29) ^ value ^ (value >>> 32)) * GOLDEN_RATIO;
    return (bits ^ (bits >>> 31)) * GOLDEN_RATIO + 1;
  }
}
