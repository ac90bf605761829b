package dev.tilechol.solver.nested;

import dev.tilechol.solver.tree.KdTree;
import dev.tilechol.tlr.block.BlockProducts;
import dev.tilechol.tlr.block.Blocks;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The forward sweep for a few vectors: sites' correlations, or unit vectors. At each level it
 * starts from the tiles around their places, and spreads from every tile whose share counts to its
 * near tiles. Skipping a share y costs about y², but next to the places it is of first order in y.
 * One worker's own.
 */
final class PassiveRows {
  /** Sites away from the data may see tiles up to this many times that distance away. */
  private static final double SIGHT = 4;

  /** Below this a variance is mostly rounding. */
  private static final double LEAST_VARIANCE = 1e-10;

  private final NestedFactor factor;
  private final NestedPlan plan;
  private final KdTree tree;
  private final PassiveSweeps.Cutoffs cutoffs;
  private final IntConsumer missing;
  private final Workspace work;
  private final IndexSet seen;

  /** The column of {@link #updates} for each position; column 0 stays zero. */
  private final int[] slots;

  private final IndexSet touched;
  private double[] updates = new double[Matrix.paddedLength(1 << 16)];
  private int slotCount;
  private int rows;

  /** Null for unit vectors. */
  private @Nullable SiteCorrelations correlations;

  /** The squared norm of each row so far. */
  private double[] squares = {};

  /**
   * Whether a share is judged against its row's squared norm. Not in a set of several rows, whose
   * block is inverted: its least eigenvalue counts then, and may be near 1 however large they are.
   */
  private boolean alone;

  private boolean complete;

  /** The tiles of the current level that are near the places. */
  private int[] around = {};

  /** What is added to the updates: the sites' correlations, less what their leaves explain. */
  private record SiteCorrelations(Matrix points, LeafKriging local) {}

  /** A tile whose share counts, with the rows' values y there. */
  private record Share(int tile, Matrix y, boolean spreads) {}

  /** The listener is told of the nodes whose columns were needed, or may be, but are not here. */
  PassiveRows(
      NestedFactor factor, PassiveSweeps.Cutoffs cutoffs, IntConsumer missing, Workspace work) {
    this.factor = factor;
    this.cutoffs = cutoffs;
    this.missing = missing;
    this.work = work;
    plan = factor.plan();
    tree = plan.tree();
    seen = new IndexSet(plan.level(0).tiles());
    slots = new int[tree.size()];
    touched = new IndexSet(tree.size());
  }

  /** The squared norms for the sites of one box. Empty if a column was missing. */
  Optional<double[]> ofSites(KdTree sites, int group) {
    long mark = work.mark();
    int[] positions = sites.positions(group);
    begin(positions.length);
    Matrix points =
        TreeCovariance.pick(sites.points(), positions, work.padded(rows, sites.points().columns()));
    int[] homes = Arrays.stream(positions).map(p -> tree.nearestLeaf(sites, p)).toArray();
    int[] nearest = Arrays.stream(positions).map(p -> tree.leafOfNearestPoint(sites, p)).toArray();
    LeafKriging local =
        LeafKriging.of(plan.covariance(), points, nearest, cutoffs.smallVariance(), work);
    correlations = new SiteCorrelations(points, local);
    squares = local.explained().clone();
    int[] columns = slotsOf(local.positions());
    for (int j = 0; j < columns.length; j++) {
      Blocks.scale(
          Blocks.copy(local.weights().columnRange(j, 1), updates().columnRange(columns[j], 1)),
          0,
          plan.covariance().noise(local.positions()[j]));
    }
    double away =
        IntStream.range(0, homes.length)
            .mapToDouble(i -> tree.distance(homes[i], sites, positions[i]))
            .max()
            .orElse(0);
    Consumer<TreeLevel> moreTiles =
        plan.covariance().isLocal()
            ? level -> addOutlying(level, 1, sites, group, SIGHT * away)
            : level -> addCorrelated(level, 1, sites, group);
    sweepLevels(
        FactorColumn.join(homes, Arrays.stream(local.positions()).map(tree::leafOf).toArray()),
        moreTiles,
        _ -> {});
    work.release(mark);
    return complete ? Optional.of(squares) : Optional.empty();
  }

  /** The inner products within each set of positions, set by set. Empty if a column was missing. */
  Optional<double[]> ofUnitVectors(int[][] sets) {
    long mark = work.mark();
    int[] positions = Arrays.stream(sets).flatMapToInt(Arrays::stream).toArray();
    begin(positions.length);
    alone = positions.length == sets.length;
    correlations = null;
    int[] columns = slotsOf(positions);
    IntStream.range(0, rows).forEach(i -> updates().set(i, columns[i], 1));
    Matrix gram = Blocks.zeros(rows, rows, work);
    sweepLevels(
        Arrays.stream(positions).map(tree::leafOf).toArray(),
        _ -> {},
        y -> BlockProducts.addGram(y, gram, work));
    Blocks.mirror(gram);
    DoubleStream.Builder products = DoubleStream.builder();
    int first = 0;
    for (int[] set : sets) {
      for (int i = 0; i < set.length * set.length; i++) {
        products.add(gram.get(first + i / set.length, first + i % set.length));
      }
      first += set.length;
    }
    work.release(mark);
    return complete ? Optional.of(products.build().toArray()) : Optional.empty();
  }

  private void begin(int count) {
    for (int position : touched.drainUnsorted()) {
      slots[position] = 0;
    }
    rows = count;
    squares = new double[count];
    slotCount = 1;
    Blocks.clear(updates());
    complete = true;
  }

  private void sweepLevels(int[] homes, Consumer<TreeLevel> moreTiles, Consumer<Matrix> eachShare) {
    int[] leaves = Arrays.stream(homes).distinct().toArray();
    int[] below = {};
    for (int l = 0; l < plan.levels().size(); l++) {
      TreeLevel level = plan.level(l);
      for (int leaf : leaves) {
        seen.addAll(level.near((leaf >> l) - level.tiles()));
      }
      around = seen.drain();
      seen.addAll(around);
      Arrays.stream(below).forEach(t -> seen.add(t / 2));
      moreTiles.accept(level);
      long mark = work.mark();
      List<Share> shares = sweep(level, seen.drain());
      for (Share share : shares) {
        double[] added = Blocks.rowSquares(share.y());
        Arrays.setAll(squares, i -> squares[i] + added[i]);
        eachShare.accept(share.y());
      }
      below = shares.stream().filter(Share::spreads).mapToInt(Share::tile).toArray();
      work.release(mark);
    }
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

  /** Adds all that a formula may reach: a site's own group, say, may have been seen anywhere. */
  private void addCorrelated(TreeLevel level, int node, KdTree sites, int group) {
    double bound = plan.covariance().correlation().bound(tree.gap(node, sites, group));
    if (bound * Math.sqrt(tree.size(node)) <= cutoffs.negligible()) {
      return;
    }
    if (node >= level.tiles()) {
      seen.add(node - level.tiles());
    } else {
      addCorrelated(level, 2 * node, sites, group);
      addCorrelated(level, 2 * node + 1, sites, group);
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
          if (!share.spreads() || !seen.add(s)) {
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
    int[] positions = column.positions();
    int[] columns = FactorColumn.pick(slots, positions);
    if (correlations == null && Arrays.stream(columns).allMatch(slot -> slot == 0)) {
      return null;
    }
    Matrix y = Blocks.zeros(rows, column.redundant().length, work);
    long inner = work.mark();
    Matrix x = Blocks.columns(updates(), columns, work);
    if (correlations != null) {
      Matrix points = plan.covariance().points(positions, work);
      Blocks.addColumns(
          plan.covariance().between(correlations.points(), points, work),
          Blocks.all(positions.length),
          x);
      correlations.local().subtractField(plan.covariance(), points, x, work);
    }
    BlockProducts.addOuter(x, column.rTransposed(work), y, work);
    double[] added = Blocks.rowSquares(y);
    double greatest = 0;
    for (int i = 0; i < rows; i++) {
      greatest = Math.max(greatest, added[i] / unit(i));
    }
    boolean counts =
        greatest
            > (Arrays.binarySearch(around, u) < 0
                ? cutoffs.negligible()
                : cutoffs.negligibleNear());
    work.release(counts ? inner : mark);
    return counts ? new Share(u, y, greatest > cutoffs.negligible()) : null;
  }

  /** What a row's shares are judged against. */
  private double unit(int row) {
    return correlations != null
        ? Math.max(LEAST_VARIANCE, 1 - correlations.local().explained()[row])
        : alone ? Math.max(1, squares[row]) : 1;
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
        Blocks.addColumns(term, columns, updates());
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
    int length = Matrix.paddedLength(Matrix.paddedRows(rows) * slotCount);
    if (length > updates.length) {
      updates = Arrays.copyOf(updates, 2 * length);
    }
    Blocks.clear(updates().columnRange(before, slotCount - before));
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

  private Matrix updates() {
    return Matrix.padded(updates, 0, rows, slotCount);
  }
}
