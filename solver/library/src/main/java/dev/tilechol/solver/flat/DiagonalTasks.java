package dev.tilechol.solver.flat;

import static dev.tilechol.solver.flat.TileFlows.DIAGONAL;
import static dev.tilechol.solver.flat.TileFlows.ROW;
import static dev.tilechol.solver.flat.TileFlows.TILE;
import static dev.tilechol.solver.flat.TileFlows.UPDATED;

import dev.tilechol.dag.graph.TaskContext;
import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.solver.flat.CholeskyTask.Potrf;
import dev.tilechol.solver.flat.CholeskyTask.Share;
import dev.tilechol.solver.flat.CholeskyTask.Syrk;
import dev.tilechol.solver.flat.CholeskyTask.Trsm;
import dev.tilechol.tlr.compress.BadPivotException;
import dev.tilechol.tlr.compress.DiagonalSum;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.tile.Diagonal;
import dev.tilechol.tlr.tile.Tile;
import java.util.ArrayList;
import java.util.List;

/**
 * The arithmetic of the tasks on diagonal tiles. All of a tile's updates run on one rank, each the
 * sole consumer of the last, so in place.
 */
final class DiagonalTasks {
  private final TiledMatrix matrix;
  private final Compression compression;
  private final TileStore store;
  private final TileLayout layout;
  private final ColumnGroups cuts;
  private final int storedColumns;
  private final CholeskyBody.Listener listener;

  DiagonalTasks(
      TiledMatrix matrix,
      Compression compression,
      TileStore store,
      int storedColumns,
      CholeskyBody.Listener listener) {
    this.matrix = matrix;
    this.compression = compression;
    this.store = store;
    this.storedColumns = storedColumns;
    this.listener = listener;
    layout = store.layout();
    cuts = new ColumnGroups(layout);
  }

  void syrk(int m, int k, TaskContext<CholeskyTask> context, Workspace work) {
    boolean halved = TileSizes.isHalved(matrix, m, compression.tolerance(), layout.ranks());
    DiagonalSum sum;
    List<Tile> row = new ArrayList<>();
    if (k < cuts.firstLate(m)) {
      sum = new DiagonalSum(matrix.block(m, m), m, compression.tolerance(), halved);
      for (int g = 0; g < cuts.groups(m); g++) {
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
    context.output(UPDATED, sum);
  }

  /** A halved diagonal tile keeps its terms, but a tile from another rank is only lent. */
  private Tile lasting(Tile tile, int from, int m) {
    return from == layout.owner(m, m) ? tile : ReceivedTiles.copy(tile);
  }

  void potrf(int k, TaskContext<CholeskyTask> context, Workspace work) {
    DiagonalSum sum = context.input(new Syrk(k, k - 1), UPDATED);
    Diagonal factor = k < storedColumns ? store.diagonal(k) : factor(k, sum, context, work);
    context.output(DIAGONAL, factor);
    finish(k, factor);
  }

  private Diagonal factor(
      int k, DiagonalSum sum, TaskContext<CholeskyTask> context, Workspace work) {
    sum.onFinished(
        block -> context.outputEarly(new Potrf(k), DIAGONAL, block, sum.expectedBytes()));
    try {
      return sum.factor(compression.seed(k, k, 0), work);
    } catch (BadPivotException failure) {
      throw breakdown(k, failure);
    }
  }

  private void finish(int k, Diagonal factor) {
    if (k >= storedColumns) {
      store.putDiagonal(k, factor);
      listener.finished(k, k);
    }
  }

  private BreakdownException breakdown(int k, BadPivotException failure) {
    return new BreakdownException(layout.tiling().start(k) + failure.row());
  }
}
