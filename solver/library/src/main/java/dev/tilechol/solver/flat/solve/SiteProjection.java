package dev.tilechol.solver.flat.solve;

import dev.tilechol.inputs.matrix.KdOrder;
import dev.tilechol.inputs.matrix.PointMatrix;
import dev.tilechol.inputs.matrix.SiteRows;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.factorization.Projection;
import dev.tilechol.solver.flat.Compression;
import dev.tilechol.solver.flat.KrigingBody;
import dev.tilechol.solver.flat.KrigingGraph;
import dev.tilechol.tlr.dense.Matrix;
import java.util.Arrays;

/** Makes a {@link Projection}, by extending the factor with tile rows for the sites. */
public final class SiteProjection {
  private static final int LEAST_SITE_TILE = 256;
  private static final int LEAST_TILES_PER_RANK = 8;

  private SiteProjection() {}

  /**
   * Takes neighbouring sites together, in batches whose tile rows need about half the factor's
   * memory at most. The batches affect the bits, so they do not depend on the heap.
   */
  public static Projection of(
      DistributedTiles factor,
      PointMatrix matrix,
      Compression compression,
      double[][] siteAxes,
      Matrix whitened) {
    int sites = siteAxes[0].length;
    var result = new Projection(new double[sites], new double[whitened.columns()][sites]);
    int tileSize = siteTileSize(factor.tiling());
    int tiles =
        Math.max(LEAST_TILES_PER_RANK * factor.ranks().count(), factor.tiling().count() / 4);
    int batch = (int) Math.min(sites, (long) tileSize * Integer.highestOneBit(tiles));
    int[] order = KdOrder.of(siteAxes, tileSize);
    for (int first = 0; first < sites; first += batch) {
      int[] some = Arrays.copyOfRange(order, first, Math.min(sites, first + batch));
      double[][] axes = new double[siteAxes.length][];
      Arrays.setAll(axes, a -> Arrays.stream(some).mapToDouble(s -> siteAxes[a][s]).toArray());
      SiteRows rows = matrix.below(axes, tileSize);
      put(some, rows, extend(factor, rows, compression, whitened), result);
    }
    return result;
  }

  static int siteTileSize(Tiling data) {
    return Math.max(LEAST_SITE_TILE, data.tileSize());
  }

  /** Column 0 holds the squared norms, and the others the products. */
  private static Matrix extend(
      DistributedTiles factor, SiteRows rows, Compression compression, Matrix whitened) {
    int sites = rows.tiling().n();
    var graph = new KrigingGraph(factor.layout(), rows.tiling().count());
    return factor
        .ranks()
        .sum(
            sites,
            1 + whitened.columns(),
            (rank, own) -> {
              var body =
                  new KrigingBody(
                      rows, compression, factor.store(rank), rank.workspaces(), whitened);
              rank.run(graph, body);
              own.column(0).assign(Matrix.wrap(body.squaredNorms(), sites, 1));
              own.columnRange(1, whitened.columns()).assign(body.products());
            });
  }

  private static void put(int[] sites, SiteRows rows, Matrix scaled, Projection into) {
    for (int p = 0; p < sites.length; p++) {
      int site = sites[rows.inputRow(p)];
      into.squaredNorms()[site] = rows.scale() * rows.scale() * scaled.get(p, 0);
      for (int c = 0; c < into.products().length; c++) {
        into.products()[c][site] = rows.scale() * scaled.get(p, 1 + c);
      }
    }
  }
}
