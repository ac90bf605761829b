package dev.tilechol.solver.cholesky;

import static dev.tilechol.solver.cholesky.TileFlows.DIAGONAL;
import static dev.tilechol.solver.cholesky.TileFlows.ROW;
import static dev.tilechol.solver.cholesky.TileFlows.SUM;
import static dev.tilechol.solver.cholesky.TileFlows.TILE;
import static dev.tilechol.solver.cholesky.TileFlows.UPDATED;

import dev.tilechol.dag.graph.TaskBody;
import dev.tilechol.dag.graph.TaskContext;
import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.cholesky.CholeskyTask.Accumulate;
import dev.tilechol.solver.cholesky.CholeskyTask.Compress;
import dev.tilechol.solver.cholesky.CholeskyTask.Potrf;
import dev.tilechol.solver.cholesky.CholeskyTask.Share;
import dev.tilechol.solver.cholesky.CholeskyTask.Syrk;
import dev.tilechol.solver.cholesky.CholeskyTask.Trsm;
import dev.tilechol.tlr.compress.BadPivotException;
import dev.tilechol.tlr.compress.DiagonalSum;
import dev.tilechol.tlr.compress.TileSum;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.tile.Approximation;
import dev.tilechol.tlr.tile.Diagonal;
import dev.tilechol.tlr.tile.Tile;
import java.util.ArrayList;
import java.util.List;

/** The arithmetic of {@link CholeskyGraph} on one rank. It fills that rank's store. */
public final class CholeskyBody implements TaskBody<CholeskyTask> {
  /** The share of the tolerance for all partial sums of a tile. */
  private static final double PARTIAL_SHARE = 0.35;

  private final TiledMatrix matrix;
  private final Compression compression;
  private final TileStore store;
  private final Layout layout;
  private final Workspaces workspaces;
  private final int storedColumns;
  private final Listener listener;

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
              if (layout.copiesFirst(k)) {
                store.putFirstCopy(m, ReceivedTiles.copy(context.input(new Trsm(m, 0), TILE)));
              }
              context.output(
                  TILE, k < storedColumns ? store.tile(m, k) : trsm(m, k, context, work));
            }
            case Syrk(int m, int k) -> context.output(UPDATED, syrk(m, k, context, work));
            case Potrf(int k) ->
                context.output(
                    DIAGONAL, k < storedColumns ? store.diagonal(k) : potrf(k, context, work));
          }
        });
  }

  private Approximation nothing(int m, int k) {
    Tiling tiling = layout.tiling();
    return new Approximation(new Tile.Zero(tiling.size(m), tiling.size(k)), 0);
  }

  private Approximation accumulate(
      int m, int k, int g, TaskContext<CholeskyTask> context, Workspace work) {
    TileSum sum = sum(m, k, PARTIAL_SHARE / Math.sqrt(layout.groups(k)), work);
    if (holdsBlock(k, g)) {
      sum.add(matrix.block(m, k));
    }
    subtractGroup(m, k, g, context, sum);
    return sum.compress(compression.seed(m, k, g + 1));
  }

  /** The group on the tile's own rank, where there is one, starts from A's block. */
  private boolean holdsBlock(int k, int g) {
    return g == k % layout.processColumns();
  }

  private Approximation compress(int m, int k, TaskContext<CholeskyTask> context, Workspace work) {
    TileSum sum = sum(m, k, 1, work);
    boolean hasBlock = false;
    for (int g = 0; g < layout.groups(k); g++) {
      if (layout.summedApart(m, k, g)) {
        sum.add(context.input(new Accumulate(m, k, g), SUM));
        hasBlock |= holdsBlock(k, g);
      } else {
        subtractGroup(m, k, g, context, sum);
      }
    }
    if (!hasBlock) {
      sum.add(matrix.block(m, k));
    }
    for (int j = layout.firstLate(k); j < k; j++) {
      sum.subtract(context.input(new Trsm(m, j), TILE), context.input(new Trsm(k, j), TILE));
    }
    Approximation unsolved = sum.compress(compression.seed(m, k, 0));
    TileFlows.outputBasis(new Trsm(m, k), unsolved.tile(), context);
    return unsolved;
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

  /** The sum comes from this rank, and has no other consumer, so it is solved in place. */
  private Tile trsm(int m, int k, TaskContext<CholeskyTask> context, Workspace work) {
    Approximation sum = context.input(new Compress(m, k), SUM);
    Tile tile = sum.tile().solved(context.input(new Potrf(k), DIAGONAL), work);
    store.put(m, k, new Approximation(tile, sum.dropped()));
    listener.finished(m, k);
    return tile;
  }

  /** All of a row's updates run on one rank, each the sole consumer of the last, so in place. */
  private DiagonalSum syrk(int m, int k, TaskContext<CholeskyTask> context, Workspace work) {
    boolean halved = TileSizes.isHalved(matrix, m, compression.tolerance(), layout.ranks());
    DiagonalSum sum;
    List<Tile> row = new ArrayList<>();
    if (k < layout.firstLate(m)) {
      sum = new DiagonalSum(matrix.block(m, m), m, compression.tolerance(), halved);
      for (int g = 0; g < layout.groups(m); g++) {
        for (Tile tile : context.input(new Share(m, g), ROW)) {
          row.add(halved ? lasting(tile, layout.rankAt(m, g), m) : tile);
        }
      }
    } else {
      sum = context.input(new Syrk(m, k - 1), UPDATED);
      Tile tile = context.input(new Trsm(m, k), TILE);
      row.add(halved ? lasting(tile, layout.owner(m, k), m) : tile);
    }
    if (m >= storedColumns) {
      sum.subtract(row, work);
    }
    return sum;
  }

  /** A halved diagonal tile keeps its terms, but a tile from another rank is only lent. */
  private Tile lasting(Tile tile, int from, int m) {
    return from == layout.owner(m, m) ? tile : ReceivedTiles.copy(tile);
  }

  private Diagonal potrf(int k, TaskContext<CholeskyTask> context, Workspace work) {
    try {
      DiagonalSum sum = context.input(new Syrk(k, k - 1), UPDATED);
      sum.onFinished(
          block -> context.outputEarly(new Potrf(k), DIAGONAL, block, sum.expectedBytes()));
      store.putDiagonal(k, sum.factor(compression.seed(k, k, 0), work));
    } catch (BadPivotException failure) {
      throw new BreakdownException(layout.tiling().start(k) + failure.row());
    }
    listener.finished(k, k);
    return store.diagonal(k);
  }
}
