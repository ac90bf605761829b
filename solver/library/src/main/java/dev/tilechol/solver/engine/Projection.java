package dev.tilechol.solver.engine;

import dev.tilechol.inputs.matrix.KdOrder;
import dev.tilechol.inputs.matrix.PointMatrix;
import dev.tilechol.inputs.matrix.SiteRows;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.flat.Compression;
import dev.tilechol.solver.flat.KrigingBody;
import dev.tilechol.solver.flat.KrigingGraph;
import dev.tilechol.solver.solve.DistributedTiles;
import dev.tilechol.tlr.dense.Matrix;
import java.util.Arrays;

/** For each site s, with c its covariances with the data, what kriging needs of r = L⁻¹ c. */
public final class Projection {
  private static final int LEAST_SITE_TILE = 256;
  private static final int LEAST_TILES_PER_RANK = 8;

  private final double[] squaredNorms;
  private final double[][] products;

  private Projection(int sites, int columns) {
    this.squaredNorms = new double[sites];
    this.products = new double[columns][sites];
  }

  /**
   * Takes neighbouring sites together, in batches whose tile rows need about half the factor's
   * memory at most. The batches affect the bits, so they do not depend on the heap.
   */
  static Projection of(
      DistributedTiles factor,
      PointMatrix matrix,
      Compression compression,
      double[][] siteAxes,
      Matrix whitened) {
    int sites = siteAxes[0].length;
    var result = new Projection(sites, whitened.columns());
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
      result.take(some, rows, extend(factor, rows, compression, whitened));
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

  private void take(int[] sites, SiteRows rows, Matrix scaled) {
    for (int p = 0; p < sites.length; p++) {
      int site = sites[rows.inputRow(p)];
      squaredNorms[site] = rows.scale() * rows.scale() * scaled.get(p, 0);
      for (int c = 0; c < products.length; c++) {
        products[c][site] = rows.scale() * scaled.get(p, 1 + c);
      }
    }
  }

  /** rᵀr, by site. */
  public double[] squaredNorms() {
    return squaredNorms;
  }

  /** rᵀw, as {@code products[column][site]}, for each whitened column w. */
  public double[][] products() {
    return products;
  }
}
