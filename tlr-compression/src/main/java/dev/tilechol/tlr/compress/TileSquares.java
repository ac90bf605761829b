package dev.tilechol.tlr.compress;

import dev.tilechol.tlr.dense.Gemm;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.tile.Tile;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes squares T Tᵀ of tiles with few columns.
 *
 * @param allowedTrace the trace of what may be left out of each square
 */
record TileSquares(double allowedTrace) {
  /** Matrices Z, some in scratch space, with Σ Z Zᵀ ≈ Σ T Tᵀ. */
  List<Matrix> roots(List<Tile> tiles, Workspace work) {
    List<Matrix> roots = new ArrayList<>();
    List<Tile.LowRank> lowRank = new ArrayList<>();
    for (Tile tile : tiles) {
      switch (tile) {
        case Tile.Zero _ -> {}
        case Tile.Dense(Matrix values) -> roots.add(values);
        case Tile.LowRank low -> lowRank.add(low);
      }
    }
    // U (VᵀV) Uᵀ = (U F)(U F)ᵀ. Squaring leaves about half of the columns worth keeping.
    Matrix[] factors = new Matrix[lowRank.size()];
    long flops = 0;
    for (Tile.LowRank low : lowRank) {
      flops += (long) low.rows() * low.tileRank() * low.tileRank();
    }
    work.forParts(
        factors.length,
        flops,
        (i, own) -> {
          Tile.LowRank low = lowRank.get(i);
          factors[i] = GramRoot.of(low.v(), allowedTrace, own).copy();
        });
    int[] starts = new int[factors.length + 1];
    for (int i = 0; i < factors.length; i++) {
      starts[i + 1] = starts[i] + factors[i].columns();
    }
    if (starts[factors.length] > 0) {
      Matrix z = work.matrix(lowRank.getFirst().rows(), starts[factors.length]);
      work.forParts(
          factors.length,
          flops,
          (i, own) ->
              Gemm.add(
                  1,
                  lowRank.get(i).u(factors[i].rows()),
                  factors[i],
                  z.columnRange(starts[i], factors[i].columns()).clear(),
                  own));
      roots.add(z);
    }
    return roots;
  }
}
