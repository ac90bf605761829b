package dev.tilechol.solver.nested;

import dev.tilechol.dag.graph.TaskBody;
import dev.tilechol.dag.graph.TaskContext;
import dev.tilechol.solver.nested.NestedTask.Eliminate;
import dev.tilechol.solver.nested.NestedTask.Merge;
import dev.tilechol.solver.ranks.Rank;
import dev.tilechol.solver.ranks.Workspaces;
import dev.tilechol.solver.tree.KdTree;
import dev.tilechol.tlr.block.ArrayPool;
import dev.tilechol.tlr.block.BlockCholesky;
import dev.tilechol.tlr.block.BlockProducts;
import dev.tilechol.tlr.block.Blocks;
import dev.tilechol.tlr.block.CompactBlock;
import dev.tilechol.tlr.block.RowInterpolation;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.util.Arrays;
import java.util.function.LongConsumer;

/** The work of the nested factorization's tasks on one rank. */
final class NestedBody implements TaskBody<NestedTask> {

  /** That of the far samples. */
  static final double OPENING = 0.45;

  /** Diameters that differ by this much occur among even points too. */
  private static final double USUAL_RATIO = 2;

  private static final double MOST_CONTRAST = 30;

  /** Beyond this many points in a tile, the flat factorization is the faster one. */
  private static final int MOST_TILE_POINTS = 2500;

  private final NestedPlan plan;
  private final TreeCovariance covariance;
  private final NestedGraph graph;
  private final NestedFactor factor;
  private final double threshold;
  private final double fineness;
  private final Workspaces workspaces;
  private final LongConsumer growth;
  private final int dimensions;
  private final ArrayPool pool;
  private final LevelInputs[] inputsByWorker;

  /**
   * Fills an empty factor.
   *
   * @param fineness how much finer than usual the far samples are
   * @param growth is told of each change in the bytes that the rank holds, and may throw
   */
  NestedBody(
      NestedGraph graph,
      NestedFactor factor,
      double threshold,
      double fineness,
      Rank rank,
      LongConsumer growth) {
    this.graph = graph;
    this.factor = factor;
    this.threshold = threshold;
    this.growth = growth;
    plan = factor.plan();
    covariance = plan.covariance();
    this.fineness = fineness;
    workspaces = rank.workspaces();
    dimensions = covariance.tree().points().columns();
    pool = new ArrayPool(growth);
    inputsByWorker = new LevelInputs[rank.runtime().workers()];
    Arrays.setAll(inputsByWorker, _ -> new LevelInputs(plan.level(0).tiles()));
  }

  @Override
  public void run(NestedTask task, TaskContext<NestedTask> context) {
    LevelInputs inputs = inputsByWorker[context.worker()];
    graph.inputs(task, (producer, _) -> inputs.take(producer, context));
    workspaces.run(
        context,
        work -> {
          switch (task) {
            case Merge(int l, int t) ->
                context.output(
                    NestedGraph.MERGED,
                    withReaders(task, l == 0 ? leaf(t, work) : merge(l, t, inputs, work)));
            case Eliminate(int l, int t) ->
                context.output(
                    NestedGraph.ELIMINATED, withReaders(task, eliminate(l, t, inputs, work)));
          }
        });
    inputs.release();
  }

  private MergedTile leaf(int t, Workspace work) {
    int[] positions = covariance.tree().positions(plan.level(0).node(t));
    var tile = new MergedTile(pool, positions, dimensions, new int[0]);
    return finish(
        tile, covariance.among(positions, covariance.points(positions, work), work), work);
  }

  private MergedTile merge(int l, int p, LevelInputs inputs, Workspace work) {
    TreeLevel children = plan.level(l - 1);
    int[] held = plan.level(l).held(p);
    int[] widths = new int[held.length];
    Arrays.setAll(
        widths,
        i -> inputs.eliminated(2 * held[i]).size() + inputs.eliminated(2 * held[i] + 1).size());
    int[] first = inputs.eliminated(2 * p).positions();
    int[] positions = FactorColumn.join(first, inputs.eliminated(2 * p + 1).positions());
    if (positions.length > MOST_TILE_POINTS) {
      throw new NestedRun.Stop(NestedRun.TOO_COSTLY);
    }
    var tile = new MergedTile(pool, positions, dimensions, widths);
    for (int t = 2 * p; t < 2 * p + 2; t++) {
      var blocks = new SchurBlocks(covariance, children, inputs, t, children.colours(), work);
      for (int i = 0; i < held.length; i++) {
        for (int s = 2 * held[i]; s < 2 * held[i] + 2 && (held[i] != p || s <= t); s++) {
          long mark = work.mark();
          Matrix block = blocks.block(s);
          tile.held(i)
              .block(
                  t % 2 * first.length,
                  s % 2 * (widths[i] - block.columns()),
                  block.rows(),
                  block.columns())
              .assign(block);
          work.release(mark);
        }
      }
    }
    Matrix diagonal = tile.held(Arrays.binarySearch(held, p));
    Blocks.mirror(diagonal);
    return finish(tile, diagonal, work);
  }

  private EliminatedTile eliminate(int l, int t, LevelInputs inputs, Workspace work) {
    TreeLevel level = plan.level(l);
    MergedTile tile = inputs.merged(t);
    var blocks = new SchurBlocks(covariance, level, inputs, t, level.colour(t), work);
    Matrix diagonal = blocks.block(t);
    RowInterpolation split =
        skeleton(level, t, blocks, cholesky(diagonal, tile.positions(), work), work);
    int[] skeleton = split.skeleton();
    int[] redundant = split.redundant();

    // Xᵀ x is what interpolation leaves of the redundant points; with Xᵀ A X = C Cᵀ, R = X C⁻ᵀ.
    Matrix xTransposed = Blocks.zeros(redundant.length, tile.size(), work);
    Blocks.setColumns(
        Blocks.columns(-1, split.weights(), Blocks.all(skeleton.length), skeleton.length, work),
        skeleton,
        xTransposed);
    for (int j = 0; j < redundant.length; j++) {
      xTransposed.set(j, redundant[j], 1);
    }
    Matrix xA = BlockProducts.product(xTransposed, diagonal, work);
    BlockCholesky c =
        cholesky(
            BlockProducts.outer(xA, xTransposed, work),
            FactorColumn.pick(tile.positions(), redundant),
            work);
    Matrix inverse = Blocks.transposed(c.whitener(work), work);
    Matrix rTransposed = BlockProducts.lowerTimes(inverse, xTransposed, work);

    int[] near = level.near(t);
    int[] starts = new int[near.length + 1];
    for (int i = 0; i < near.length; i++) {
      starts[i + 1] = starts[i] + (near[i] == t ? skeleton.length : blocks.left(near[i]).size());
    }
    var result =
        new EliminatedTile(
            pool,
            skeleton,
            FactorColumn.pick(tile.positions(), skeleton),
            dimensions,
            tile.widths(),
            redundant.length,
            starts);
    for (int i = 0; i < level.held(t).length; i++) {
      Blocks.select(1, tile.held(i), skeleton, Blocks.all(tile.held(i).columns()), result.held(i));
    }
    Matrix own = result.y(level.nearIndex(t, t));
    if (redundant.length > 0) {
      BlockProducts.set(inverse, xA, skeleton, own, work);
      blocks.project(rTransposed, result);
    }
    var column =
        new FactorColumn(
            tile.positions(),
            skeleton,
            redundant,
            starts,
            compact(rTransposed, result.y(), work),
            c.logDeterminant());
    factor.put(level.node(t), column);
    growth.accept(column.byteSize());

    Matrix left =
        Blocks.select(
            1, diagonal, skeleton, skeleton, work.padded(skeleton.length, skeleton.length));
    Matrix minusOwn =
        Blocks.selectTransposed(
            -1,
            own,
            Blocks.all(skeleton.length),
            Blocks.all(redundant.length),
            work.padded(skeleton.length, redundant.length));
    BlockProducts.add(minusOwn, own, left, work);
    return finish(result, left, work);
  }

  private RowInterpolation skeleton(
      TreeLevel level, int t, SchurBlocks blocks, BlockCholesky diagonal, Workspace work) {
    var outer = new OuterCorrelations(diagonal, threshold / contrast(level, t), work);
    long mark = work.mark();
    if (blocks.left(t).size() > 0) {
      for (int s : level.linked(t)) {
        if (level.nearIndex(t, s) < 0) {
          outer.add(blocks.block(s), blocks.left(s).whitener());
          work.release(mark);
        }
      }
      var sample =
          new FarSample(
              covariance, level.node(t), level.linked(t), OPENING, fineness, 1e-6 * threshold);
      outer.add(blocks.left(t).points(), sample, covariance);
      work.release(mark);
    }
    return outer.skeleton();
  }

  /**
   * Near tiles that are far denser explain much of a tile's values, and so amplify what its own
   * whitening takes for small. Their distances are shorter by this factor, to the field's power.
   */
  private double contrast(TreeLevel level, int t) {
    KdTree tree = covariance.tree();
    double widest = 0;
    double narrowest = Double.MAX_VALUE;
    for (int s : level.linked(t)) {
      widest = Math.max(widest, tree.diameter(level.node(s)));
      narrowest = Math.min(narrowest, tree.diameter(level.node(s)));
    }
    double ratio = widest / (USUAL_RATIO * narrowest + Double.MIN_NORMAL);
    return ratio <= 1
        ? 1
        : Math.min(
            MOST_CONTRAST,
            StrictMath.pow(ratio, Math.min(1.5, covariance.correlation().smoothness() + 0.5)));
  }

  /** Rounds to floats if that, magnified by the whitening, does no harm. */
  private CompactBlock compact(Matrix rTransposed, Matrix y, Workspace work) {
    Matrix both = work.padded(y.rows(), rTransposed.columns() + y.columns());
    Blocks.copy(rTransposed, both);
    Blocks.copy(y, both.columnRange(rTransposed.columns(), y.columns()));
    double squares =
        Blocks.squaredNorm(rTransposed) * (1 + Blocks.squaredNorm(y) / Math.max(1, y.rows()));
    return CompactBlock.of(both, plan.errors().allowsFloats(threshold, Math.sqrt(squares)));
  }

  /** Gives a value its coordinates and the whitener of its diagonal block. */
  private <V extends TileValue> V finish(V value, Matrix diagonal, Workspace work) {
    TreeCovariance.pick(covariance.tree().points(), value.positions(), value.points());
    cholesky(diagonal, value.positions(), work).whitener(value.whitener(), work);
    return value;
  }

  private <V extends TileValue> V withReaders(NestedTask task, V value) {
    // The runtime holds what it offers to other ranks, and then leaves it to the collector.
    int[] readers = {0, 0};
    graph.outputs(
        task, (reader, _) -> readers[graph.owner(reader) == factor.processRank() ? 0 : 1]++);
    value.expect(readers[0], readers[1] == 0);
    return value;
  }

  private static BlockCholesky cholesky(Matrix a, int[] positions, Workspace work) {
    BlockCholesky cholesky = BlockCholesky.of(a, work);
    if (cholesky.badPivot() >= 0) {
      throw new NestedRun.Stop(positions[cholesky.badPivot()]);
    }
    return cholesky;
  }
}
