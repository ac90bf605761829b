package dev.tilechol.solver.flat.solve;

import dev.tilechol.inputs.matrix.PointMatrix;
import dev.tilechol.inputs.matrix.SiteRows;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.factorization.Projection;
import dev.tilechol.solver.flat.Compression;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.tlr.compress.TileSum;
import dev.tilechol.tlr.dense.Matrix;

/**
 * For each site, with c its covariances with the data, the sums cᵀw for some columns of weights.
 * That is all that a kriging mean needs, and unlike a {@link Projection} it never reads the factor.
 */
public final class SiteSums {
  private SiteSums() {}

  /** Returns {@code sums[column][site]}. The weights are by position, and times their scales. */
  public static double[][] of(
      Ranks ranks,
      PointMatrix matrix,
      Compression compression,
      double[][] siteAxes,
      Matrix weights) {
    Tiling across = matrix.tiling();
    SiteRows rows = matrix.below(siteAxes, SiteProjection.siteTileSize(across));
    Tiling down = rows.tiling();
    Matrix scaled =
        ranks.shared(
            down.n(),
            weights.columns(),
            down.count(),
            (s, sums, work) -> {
              for (int k = 0; k < across.count(); k++) {
                long mark = work.mark();
                var sum = new TileSum(down.size(s), across.size(k), compression.tolerance(), work);
                sum.add(rows.block(s, k));
                sum.compress(compression.seed(across.count() + s, k, 0))
                    .tile()
                    .multiplyAdd(
                        rows.scale(),
                        weights.rowRange(across.start(k), across.size(k)),
                        sums.rowRange(down.start(s), down.size(s)),
                        work);
                work.release(mark);
              }
            });
    double[][] sums = new double[weights.columns()][down.n()];
    for (int c = 0; c < sums.length; c++) {
      for (int p = 0; p < down.n(); p++) {
        sums[c][rows.inputRow(p)] = scaled.get(p, c);
      }
    }
    return sums;
  }
}
