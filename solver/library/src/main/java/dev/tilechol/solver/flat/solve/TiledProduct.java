package dev.tilechol.solver.flat.solve;

import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.tlr.compress.BlockSource;
import dev.tilechol.tlr.dense.Gemm;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;

/** The product of a matrix with vectors, from all of its true entries. */
public final class TiledProduct {
  private static final double NEGLIGIBLE = 0x1p-106;

  /** A strip of a tile this wide stays in the cache between being filled and being used. */
  private static final int STRIP = 64;

  private TiledProduct() {}

  /** Returns A X, one tile row to a task. */
  public static Matrix of(Ranks ranks, TiledMatrix matrix, Matrix x) {
    Tiling tiling = matrix.tiling();
    return ranks.shared(
        x.rows(),
        x.columns(),
        tiling.count(),
        (m, y, work) -> {
          Matrix rows = y.rowRange(tiling.start(m), tiling.size(m));
          for (int k = 0; k < tiling.count(); k++) {
            add(matrix.block(m, k), x.rowRange(tiling.start(k), tiling.size(k)), rows, work);
          }
        });
  }

  private static void add(BlockSource block, Matrix x, Matrix y, Workspace work) {
    if (block.normBound() < NEGLIGIBLE) {
      return;
    }
    long mark = work.mark();
    Matrix buffer = work.matrix(block.rows(), STRIP);
    // A long row is summed tile by tile, which keeps its rounding error small.
    Matrix sum = work.zeros(y.rows(), y.columns());
    for (int first = 0; first < block.columns(); first += STRIP) {
      Matrix strip = buffer.columnRange(0, Math.min(STRIP, block.columns() - first));
      block.fill(0, first, strip);
      Gemm.add(1, strip, x.rowRange(first, strip.columns()), sum, work);
    }
    y.add(1, sum);
    work.release(mark);
  }
}
