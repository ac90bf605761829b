package dev.tilechol.solver.flat;

import static dev.tilechol.solver.flat.TileFlows.DIAGONAL;
import static dev.tilechol.solver.flat.TileFlows.ROW;

import dev.tilechol.dag.graph.TaskBody;
import dev.tilechol.dag.graph.TaskContext;
import dev.tilechol.inputs.matrix.SiteRows;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.flat.KrigingTask.Extend;
import dev.tilechol.solver.flat.KrigingTask.SendDiagonal;
import dev.tilechol.solver.flat.KrigingTask.SendRow;
import dev.tilechol.solver.ranks.Workspaces;
import dev.tilechol.tlr.compress.TileSum;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.tile.Tile;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The arithmetic of {@link KrigingGraph} on one process. With R the extra rows of the scaled
 * factor, it gives the squared norm of each row of R, and R W. Both are by position among the
 * sites, and zero for the sites of other processes. Times the sites' scale, a row of R is L⁻¹ of a
 * site's covariances.
 */
public final class KrigingBody implements TaskBody<KrigingTask> {
  private final SiteRows sites;
  private final Compression compression;
  private final TileStore store;
  private final Workspaces workspaces;
  private final Matrix whitened;
  private final List<List<Tile>> rows = new ArrayList<>();
  private final double[] squaredNorms;
  private final Matrix products;

  /**
   * @param whitened W, with one row for each position of the factor
   */
  public KrigingBody(
      SiteRows sites,
      Compression compression,
      TileStore store,
      Workspaces workspaces,
      Matrix whitened) {
    this.sites = sites;
    this.compression = compression;
    this.store = store;
    this.workspaces = workspaces;
    this.whitened = whitened;
    for (int s = 0; s < sites.tiling().count(); s++) {
      rows.add(new ArrayList<>());
    }
    squaredNorms = new double[sites.tiling().n()];
    products = Matrix.zeros(sites.tiling().n(), whitened.columns());
  }

  public double[] squaredNorms() {
    return squaredNorms;
  }

  public Matrix products() {
    return products;
  }

  @Override
  public void run(KrigingTask task, TaskContext<KrigingTask> context) {
    switch (task) {
      case SendRow(int k, int g) -> context.output(ROW, store.nonZero(k, columnsLeftOf(k, g)));
      case SendDiagonal(int k) -> context.output(DIAGONAL, store.diagonal(k));
      case Extend(int s, int k) -> workspaces.run(context, work -> extend(s, k, context, work));
    }
  }

  private IntStream columnsLeftOf(int k, int processColumn) {
    return IntStream.iterate(processColumn, j -> j < k, j -> j + store.layout().processColumns());
  }

  private void extend(int s, int k, TaskContext<KrigingTask> context, Workspace work) {
    Tiling down = sites.tiling();
    Tiling across = store.layout().tiling();
    List<Tile> row = rows.get(s);
    var sum = new TileSum(down.size(s), across.size(k), compression.tolerance(), work);
    sum.add(sites.block(s, k));
    for (int g = 0; g < Math.min(k, store.layout().processColumns()); g++) {
      for (RowTile sent : context.input(new SendRow(k, g), ROW)) {
        sum.subtract(row.get(sent.column()), sent.tile());
      }
    }
    Tile tile =
        sum.compress(compression.seed(across.count() + s, k, 0))
            .tile()
            .solved(context.input(new SendDiagonal(k), DIAGONAL), work);
    tile.addSquaredRowNorms(squaredNorms, down.start(s), work);
    tile.multiplyAdd(
        1,
        whitened.rowRange(across.start(k), across.size(k)),
        products.rowRange(down.start(s), down.size(s)),
        work);
    row.add(tile);
    if (k + 1 == across.count()) {
      row.clear();
    }
  }
}
