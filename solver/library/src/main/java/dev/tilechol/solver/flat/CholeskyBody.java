package dev.tilechol.solver.flat;

import static dev.tilechol.solver.flat.TileFlows.DIAGONAL;
import static dev.tilechol.solver.flat.TileFlows.ROW;
import static dev.tilechol.solver.flat.TileFlows.SUM;
import static dev.tilechol.solver.flat.TileFlows.TILE;
import static dev.tilechol.solver.flat.TileFlows.UPDATED;

import dev.tilechol.dag.graph.TaskBody;
import dev.tilechol.dag.graph.TaskContext;
import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.solver.flat.CholeskyTask.Accumulate;
import dev.tilechol.solver.flat.CholeskyTask.Compress;
import dev.tilechol.solver.flat.CholeskyTask.Potrf;
import dev.tilechol.solver.flat.CholeskyTask.Share;
import dev.tilechol.solver.flat.CholeskyTask.Syrk;
import dev.tilechol.solver.flat.CholeskyTask.Trsm;
import dev.tilechol.solver.ranks.Workspaces;
import dev.tilechol.tlr.compress.DiagonalSum;
import dev.tilechol.tlr.tile.Approximation;
import dev.tilechol.tlr.tile.Tile;
import java.util.List;

/**
 * Runs the tasks of the {@link CholeskyGraph} on one process, and fills its store. Their arithmetic
 * is in {@link CholeskyArithmetic}; those of a checkpoint's columns have none.
 */
public final class CholeskyBody implements TaskBody<CholeskyTask> {
  private final TiledMatrix matrix;
  private final Compression compression;
  private final TileStore store;
  private final Workspaces workspaces;
  private final int storedColumns;
  private final Listener listener;

  /** Told of each new tile once it is in the store, on the worker that made it. */
  @FunctionalInterface
  public interface Listener {
    void finished(int m, int k);
  }

  /**
   * @param storedColumns how many leading tile columns the stores of all processes hold already;
   *     the rest comes out with the same bits as if they had just been made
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
  }

  @Override
  public void run(CholeskyTask task, TaskContext<CholeskyTask> context) {
    var groups = new ColumnGroups(store.layout());
    if (task instanceof Trsm(int m, int k) && groups.copiesCoarseTile(k)) {
      store.putCoarseCopy(m, ReceivedTiles.copy(context.input(new Trsm(m, 0), TILE)));
    }
    if (task.column() < storedColumns) {
      outputStored(task, context);
      return;
    }
    workspaces.run(
        context,
        work ->
            new CholeskyArithmetic(matrix, compression, store, groups, context, work).run(task));
    if (task instanceof Trsm(int m, int k)) {
      listener.finished(m, k);
    } else if (task instanceof Potrf(int k)) {
      listener.finished(k, k);
    }
  }

  /** Only finished tiles reach later columns. Nothing reads the other values. */
  private void outputStored(CholeskyTask task, TaskContext<CholeskyTask> context) {
    switch (task) {
      case Trsm(int m, int k) -> context.output(TILE, store.tile(m, k));
      case Potrf(int k) -> context.output(DIAGONAL, store.diagonal(k));
      case Share _ -> context.output(ROW, List.of());
      case Accumulate _, Compress _ ->
          context.output(SUM, new Approximation(new Tile.Zero(1, 1), 0));
      case Syrk(int m, _) ->
          context.output(UPDATED, new DiagonalSum(matrix.block(m, m), m, 0, false));
    }
  }
}
