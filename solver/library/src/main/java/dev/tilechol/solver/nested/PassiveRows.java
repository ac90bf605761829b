package dev.tilechol.solver.nested;

import dev.tilechol.tlr.block.BlockProducts;
import dev.tilechol.tlr.block.Blocks;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The forward sweep for a group of sites, whose values are mostly their plain correlations. At each
 * level it starts from the tiles around the sites, and spreads from every tile whose share counts
 * to its near tiles. Skipping a share of y² costs about y². One worker's own.
 */
final class PassiveRows {
  /** Sites away from the data may see tiles up to this many times that distance away. */
  private static final double SIGHT = 4;

  private final NestedFactor factor;
  private final NestedPlan plan;
  private final KdTree tree;
  private final double negligible;
  private final IntConsumer missing;
  private final Workspace work;
  private final IndexSet seen;

  /** The column of {@link #updates} for each position; column 0 stays zero. */
  private final int[] slots;

  private final IndexSet touched;
  private double[] updates = new double[Matrix.paddedLength(1 << 16)];
  private int slotCount;
  private Matrix points = Matrix.padded(0, 0);
  private boolean complete;

  /** A tile whose share counts, with the sites' values y there. */
  private record Share(int tile, Matrix y) {}

  /** The listener is told of the nodes whose columns were needed, or may be, but are not here. */
  PassiveRows(NestedFactor factor, double negligible, IntConsumer missing, Workspace work) {
    this.factor = factor;
    this.negligible = negligible;
    this.missing = missing;
    this.work = work;
    plan = factor.plan();
    tree = plan.tree();
    seen = new IndexSet(plan.level(0).tiles());
    slots = new int[tree.size()];
    touched = new IndexSet(tree.size());
  }

  /** Sets one row to the sites' squared norms. False if a column was missing. */
  boolean sweep(KdTree sites, int group, Matrix squares) {
    long mark = work.mark();
    int[] positions = sites.positions(group);
    points =
        TreeCovariance.pick(
            sites.points(), positions, work.padded(positions.length, sites.points().columns()));
    slotCount = 1;
    Blocks.clear(Matrix.padded(updates, 0, points.rows(), 1));
    complete = true;
    squares.clear();
    int[] homes = Arrays.stream(positions).map(p -> tree.nearestLeaf(sites, p)).toArray();
    double away =
        IntStream.range(0, homes.length)
            .mapToDouble(i -> tree.distance(homes[i], sites, positions[i]))
            .max()
            .orElseThrow();
    int[] below = {};
    for (int l = 0; l < plan.levels().size(); l++) {
      TreeLevel level = plan.level(l);
      for (int home : homes) {
        seen.addAll(level.near((home >> l) - level.tiles()));
      }
      Arrays.stream(below).forEach(t -> seen.add(t / 2));
      addOutlying(level, 1, sites, group, SIGHT * away);
      long levelMark = work.mark();
      List<Share> shares = sweep(level, seen.drain());
      shares.forEach(share -> addSquares(share.y(), squares));
      below = shares.stream().mapToInt(Share::tile).toArray();
      work.release(levelMark);
    }
    for (int position : touched.drainUnsorted()) {
      slots[position] = 0;
    }
    work.release(mark);
    return complete;
  }

  /**
   * Adds the nearest tile of each box within reach that looks small, as across a gap in the data.
   */
  private void addOutlying(TreeLevel level, int node, KdTree sites, int group, double reach) {
    double gap = tree.gap(node, sites, group);
    if (gap >= reach) {
      return;
    }
    if (node >= level.tiles()) {
      seen.add(node - level.tiles());
    } else if (tree.diameter(node) < gap) {
      boolean first = tree.gap(2 * node, sites, group) <= tree.gap(2 * node + 1, sites, group);
      addOutlying(level, first ? 2 * node : 2 * node + 1, sites, group, Double.POSITIVE_INFINITY);
    } else {
      addOutlying(level, 2 * node, sites, group, reach);
      addOutlying(level, 2 * node + 1, sites, group, reach);
    }
  }

  /** Sweeps one level. If a share turns up behind the sweep, it starts again from more tiles. */
  private List<Share> sweep(TreeLevel level, int[] start) {
    long mark = work.mark();
    for (int rings = 0; ; rings = 2 * rings + 1) {
      List<Share> shares = new ArrayList<>();
      int[] late = pass(level, start, shares);
      if (late.length == 0) {
        return shares;
      }
      shares.forEach(share -> push(1, level, share));
      work.release(mark);
      for (int ring = 0; ring < rings; ring++) {
        Arrays.stream(late).forEach(t -> seen.addAll(level.near(t)));
        late = seen.drain();
      }
      seen.addAll(start);
      seen.addAll(late);
      start = seen.drain();
    }
  }

  /** Returns the tiles that have a share, but were found only after their colour's turn. */
  private int[] pass(TreeLevel level, int[] start, List<Share> shares) {
    var queue = new PriorityQueue<Long>();
    IntConsumer enqueue = t -> queue.add((long) level.colour(t) << 32 | t);
    seen.addAll(start);
    Arrays.stream(start).forEach(enqueue);
    IntStream.Builder late = IntStream.builder();
    while (!queue.isEmpty()) {
      int u = queue.remove().intValue();
      Share share = share(level, u);
      if (share != null) {
        for (int s : level.near(u)) {
          if (!seen.add(s)) {
            continue;
          }
          // No later tile has changed s yet: the first to do so would have seen it.
          if (level.colour(s) > level.colour(u)) {
            enqueue.accept(s);
          } else if (share(level, s) != null) {
            late.add(s);
          }
        }
        shares.add(share);
        push(-1, level, share);
      }
    }
    seen.drainUnsorted();
    return late.build().toArray();
  }

  /** y = Rᵀ x for one tile, unless it is negligible. */
  private @Nullable Share share(TreeLevel level, int u) {
    if (!isHere(level, u) || factor.column(level, u).redundant().length == 0) {
      return null;
    }
    FactorColumn column = factor.column(level, u);
    long mark = work.mark();
    Matrix y = Blocks.zeros(points.rows(), column.redundant().length, work);
    long inner = work.mark();
    int[] positions = column.positions();
    Matrix x = plan.covariance().between(points, plan.covariance().points(positions, work), work);
    Matrix updated =
        Blocks.columns(
            Matrix.padded(updates, 0, points.rows(), slotCount),
            FactorColumn.pick(slots, positions),
            work);
    Blocks.addColumns(updated, Blocks.all(positions.length), x);
    BlockProducts.addOuter(x, column.rTransposed(work), y, work);
    boolean counts = Blocks.squaredNorm(y) > negligible;
    work.release(counts ? inner : mark);
    return counts ? new Share(u, y) : null;
  }

  /** Adds sign Yᵀ y to the values at the near tiles. */
  private void push(double sign, TreeLevel level, Share share) {
    long mark = work.mark();
    Matrix y =
        Blocks.columns(sign, share.y(), Blocks.all(share.y().columns()), share.y().columns(), work);
    long inner = work.mark();
    int[] near = level.near(share.tile());
    for (int i = 0; i < near.length; i++) {
      if (isHere(level, near[i])) {
        int[] columns = slotsOf(factor.positionsOfY(level, share.tile(), near[i]));
        Matrix term = BlockProducts.product(y, factor.column(level, share.tile()).y(i, work), work);
        Blocks.addColumns(term, columns, Matrix.padded(updates, 0, points.rows(), slotCount));
        work.release(inner);
      }
    }
    work.release(mark);
  }

  private int[] slotsOf(int[] positions) {
    int before = slotCount;
    for (int position : positions) {
      if (touched.add(position)) {
        slots[position] = slotCount++;
      }
    }
    int length = Matrix.paddedLength(points.stride() * slotCount);
    if (length > updates.length) {
      updates = Arrays.copyOf(updates, 2 * length);
    }
    Blocks.clear(
        Matrix.padded(updates, points.stride() * before, points.rows(), slotCount - before));
    return FactorColumn.pick(slots, positions);
  }

  private boolean isHere(TreeLevel level, int t) {
    if (factor.has(level.node(t))) {
      return true;
    }
    complete = false;
    Arrays.stream(level.linked(t))
        .map(level::node)
        .filter(node -> !factor.has(node))
        .forEach(missing);
    return false;
  }

  private static void addSquares(Matrix y, Matrix squares) {
    double[] means = Blocks.rowMeanSquares(y);
    for (int i = 0; i < means.length; i++) {
      squares.data()[squares.index(0, i)] += means[i] * y.columns();
    }
  }
}
