package dev.tilechol.tlr.compress;

import dev.tilechol.tlr.dense.Gemm;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Syrk;
import dev.tilechol.tlr.dense.Triangle;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.tile.Tile;
import java.util.List;

/** Forms a diagonal tile, and subtracts the squares of the tiles to its left. */
public final class DiagonalSum {
  /** Columns gathered for one pass over the diagonal tile. */
  private static final int BATCH = 256;

  private DiagonalSum() {}

  /** The lower triangle of a square block. */
  public static Triangle form(BlockSource block, Workspace work) {
    Triangle tile = Triangle.zeros(block.rows());
    work.forParts(
        tile.blockCount(),
        (p, _) -> block.fill(p * Triangle.WIDTH, p * Triangle.WIDTH, tile.block(p)));
    return tile;
  }

  /**
   * C -= Σ T Tᵀ. What is left out of each term is positive semidefinite, so it cannot cause a
   * breakdown, and has a trace of at most {@code allowed}.
   */
  public static void subtract(List<Tile> tiles, Triangle c, double allowed, Workspace work) {
    long mark = work.mark();
    Matrix z = work.matrix(c.size(), BATCH + c.size() / 2);
    int count = 0;
    for (Tile tile : tiles) {
      switch (tile) {
        case Tile.Zero _ -> {}
        case Tile.Dense(Matrix values) -> Syrk.subtract(values, c, work);
        case Tile.LowRank low -> {
          // U (VᵀV) Uᵀ = (U F)(U F)ᵀ. Squaring leaves about half of the columns worth keeping.
          long inner = work.mark();
          Matrix f = GramRoot.of(low.v(), allowed, work);
          Gemm.add(1, low.u(), f, z.columnRange(count, f.columns()).clear(), work);
          count += f.columns();
          work.release(inner);
        }
      }
      if (count >= BATCH) {
        Syrk.subtract(z.columnRange(0, count), c, work);
        count = 0;
      }
    }
    if (count > 0) {
      Syrk.subtract(z.columnRange(0, count), c, work);
    }
    work.release(mark);
  }
}
