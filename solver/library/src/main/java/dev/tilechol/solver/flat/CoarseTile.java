package dev.tilechol.solver.flat;

import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.tlr.compress.BadPivotException;
import dev.tilechol.tlr.compress.DiagonalSum;
import dev.tilechol.tlr.compress.TileSum;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.tile.Diagonal;
import dev.tilechol.tlr.tile.Tile;
import java.util.Optional;

/**
 * The factored first tile of a matrix, which tells what is left of any other tile once the first
 * column is eliminated. Safe for many threads.
 */
public final class CoarseTile {
  private final TiledMatrix matrix;
  private final double tolerance;
  private final Diagonal first;

  private CoarseTile(TiledMatrix matrix, double tolerance, Diagonal first) {
    this.matrix = matrix;
    this.tolerance = tolerance;
    this.first = first;
  }

  /** Empty if the first tile is not positive definite. */
  public static Optional<CoarseTile> of(TiledMatrix matrix, double tolerance, Workspace work) {
    try {
      Diagonal first = new DiagonalSum(matrix.block(0, 0), 0, tolerance, false).factor(0, work);
      return Optional.of(new CoarseTile(matrix, tolerance, first));
    } catch (BadPivotException _) {
      return Optional.empty();
    }
  }

  /** Tile (m, 0) of the factor. */
  public Tile firstOfRow(int m, Workspace work) {
    long mark = work.mark();
    Tile tile = block(m, 0, work).compress(0).tile().solved(first, work);
    work.release(mark);
    return tile;
  }

  /** Tile (m, k) of the matrix, less the product of the first tiles of rows m and k. */
  public Tile behind(int m, Tile firstOfM, int k, Tile firstOfK, Workspace work) {
    long mark = work.mark();
    TileSum sum = block(m, k, work);
    sum.subtract(firstOfM, firstOfK);
    Tile tile = sum.compress(0).tile();
    work.release(mark);
    return tile;
  }

  private TileSum block(int m, int k, Workspace work) {
    var sum = new TileSum(matrix.tiling().size(m), matrix.tiling().size(k), tolerance, work);
    sum.add(matrix.block(m, k));
    return sum;
  }
}
