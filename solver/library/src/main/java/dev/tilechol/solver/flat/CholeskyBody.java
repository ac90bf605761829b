package dev.tilechol.solver.flat;

import static dev.tilechol.solver.flat.TileFlows.DIAGONAL;
import static dev.tilechol.solver.flat.TileFlows.ROW;
import static dev.tilechol.solver.flat.TileFlows.SUM;
import static dev.tilechol.solver.flat.TileFlows.TILE;

import dev.tilechol.dag.graph.TaskBody;
import dev.tilechol.dag.graph.TaskContext;
import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.flat.CholeskyTask.Accumulate;
import dev.tilechol.solver.flat.CholeskyTask.Compress;
import dev.tilechol.solver.flat.CholeskyTask.Potrf;
import dev.tilechol.solver.flat.CholeskyTask.Share;
import dev.tilechol.solver.flat.CholeskyTask.Syrk;
import dev.tilechol.solver.flat.CholeskyTask.Trsm;
import dev.tilechol.solver.ranks.Workspaces;
import dev.tilechol.tlr.compress.TileSum;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.tile.Approximation;
import dev.tilechol.tlr.tile.Diagonal;
import dev.tilechol.tlr.tile.Tile;
import java.util.List;

/** The arithmetic of {@link CholeskyGraph} on one rank. It fills that rank's store. */
public final class CholeskyBody implements TaskBody<CholeskyTask> {
  /** The share of the tolerance for all partial sums of a tile. */
  private static final double PARTIAL_SHARE = 0.35;

  private final TiledMatrix matrix;
  private final Compression compression;
  private final TileStore store;
  private final TileLayout layout;
  private final ColumnGroups cuts;
  private final Workspaces workspaces;
  private final int storedColumns;
  private final Listener listener;
  private final DiagonalTasks diagonal;

  /** Told of each new tile once it is in the store, on the worker that made it. */
  @FunctionalInterface
  public interface Listener {
    void finished(int m, int k);
  }

  /**
   * @param storedColumns how many leading tile columns the stores of all ranks hold already; the
   *     rest comes out with the same bits as if they had just been made
   */
  public CholeskyBody(
      TiledMatrix matrix,
      Compression compression,
      TileStore store,
      Workspaces workspaces,
      int storedColumns,
      Listener listener) {
    this.matrix = matrix;
    this.compression = compression;
    this.store = store;
    this.workspaces = workspaces;
    this.storedColumns = storedColumns;
    this.listener = listener;
    layout = store.layout();
    cuts = new ColumnGroups(layout);
    diagonal = new DiagonalTasks(matrix, compression, store, storedColumns, listener);
  }

  @Override
  public void run(CholeskyTask task, TaskContext<CholeskyTask> context) {
    workspaces.run(
        context,
        work -> {
          switch (task) {
            case Share(int k, int g) ->
                context.output(ROW, k < storedColumns ? List.of() : store.group(k, k, g));
            case Accumulate(int m, int k, int g) ->
                context.output(
                    SUM, k < storedColumns ? nothing(m, k) : accumulate(m, k, g, context, work));
            case Compress(int m, int k) ->
                context.output(
                    SUM, k < storedColumns ? nothing(m, k) : compress(m, k, context, work));
            case Trsm(int m, int k) -> {
              if (cuts.copiesFirst(k)) {
                store.putFirstCopy(m, ReceivedTiles.copy(context.input(new Trsm(m, 0), TILE)));
              }
              Tile tile = k < storedColumns ? store.tile(m, k) : trsm(m, k, context, work);
              context.output(TILE, tile);
            }
            case Syrk(int m, int k) -> diagonal.syrk(m, k, context, work);
            case Potrf(int k) -> diagonal.potrf(k, context, work);
          }
        });
  }

  private Approximation nothing(int m, int k) {
    Tiling tiling = layout.tiling();
    return new Approximation(new Tile.Zero(tiling.size(m), tiling.size(k)), 0);
  }

  private Approximation accumulate(
      int m, int k, int g, TaskContext<CholeskyTask> context, Workspace work) {
    boolean own = g == cuts.ownGroup(k);
    TileSum sum = sum(m, k, PARTIAL_SHARE / Math.sqrt(cuts.groups(k)), work);
    if (own) {
      sum.add(matrix.block(m, k));
    }
    addEarlyColumns(new Accumulate(m, k, g), m, k, context, sum);
    long seed = compression.seed(m, k, g + 1);
    return own ? sum.compress(seed) : sum.compressPartial(seed);
  }

  private Approximation compress(int m, int k, TaskContext<CholeskyTask> context, Workspace work) {
    Approximation unsolved = compressAll(m, k, context, work);
    if (!cuts.isCompressedElsewhere(m, k)) {
      TileFlows.outputBasis(new Trsm(m, k), unsolved.tile(), context);
    }
    return unsolved;
  }

  private Approximation compressAll(
      int m, int k, TaskContext<CholeskyTask> context, Workspace work) {
    TileSum sum = sum(m, k, 1, work);
    addEarlyColumns(new Compress(m, k), m, k, context, sum);
    // A's block goes with the own group.
    int own = cuts.ownGroup(k);
    if (own >= cuts.groups(k) || !cuts.summedApart(m, k, own)) {
      sum.add(matrix.block(m, k));
    }
    subtractLateColumns(m, k, context, sum);
    return sum.compress(compression.seed(m, k, 0));
  }

  /** Adds the groups that the task multiplies out, and the sums of groups that it takes in. */
  private void addEarlyColumns(
      CholeskyTask task, int m, int k, TaskContext<CholeskyTask> context, TileSum sum) {
    for (int g = 0; g < cuts.groups(k); g++) {
      if (task.equals(cuts.multiplying(m, k, g))) {
        subtractGroup(m, k, g, context, sum);
      } else if (task instanceof Compress) {
        sum.add(context.input(new Accumulate(m, k, g), SUM));
      }
    }
  }

  private void subtractLateColumns(int m, int k, TaskContext<CholeskyTask> context, TileSum sum) {
    for (int j = cuts.firstLate(k); j < k; j++) {
      sum.subtract(context.input(new Trsm(m, j), TILE), context.input(new Trsm(k, j), TILE));
    }
  }

  private TileSum sum(int m, int k, double share, Workspace work) {
    Tiling tiling = layout.tiling();
    return new TileSum(tiling.size(m), tiling.size(k), share * compression.tolerance(), work);
  }

  private void subtractGroup(int m, int k, int g, TaskContext<CholeskyTask> context, TileSum sum) {
    List<Tile> own = store.group(m, k, g);
    List<Tile> shared = context.input(new Share(k, g), ROW);
    for (int i = 0; i < own.size(); i++) {
      sum.subtract(own.get(i), shared.get(i));
    }
  }

  /** The sum has no other consumer, so it is solved in place, unless it is only lent. */
  private Tile trsm(int m, int k, TaskContext<CholeskyTask> context, Workspace work) {
    Approximation sum = context.input(new Compress(m, k), SUM);
    Tile unsolved = cuts.isCompressedElsewhere(m, k) ? ReceivedTiles.copy(sum.tile()) : sum.tile();
    Diagonal factor = context.input(new Potrf(k), DIAGONAL);
    Tile solved = unsolved.solved(factor, work);
    store.put(m, k, new Approximation(solved, sum.dropped()));
    listener.finished(m, k);
    return solved;
  }
}
