package dev.tilechol.solver.nested;

import dev.tilechol.tlr.block.ArrayPool;
import dev.tilechol.tlr.dense.Matrix;
import java.nio.ByteBuffer;

/**
 * A tile's skeleton with its rows of the held blocks, which frees the merged tile early, and the
 * covariances Y of its eliminated values y with its near tiles.
 */
final class EliminatedTile extends TileValue {
  private final int[] skeleton;
  private final int[] starts;
  private final Matrix y;

  /**
   * @param skeleton the rows of the merged tile that are left, at these positions
   * @param starts where each near tile's columns start in Y, and where the last ones end
   */
  EliminatedTile(
      ArrayPool pool,
      int[] skeleton,
      int[] positions,
      int dimensions,
      int[] widths,
      int eliminated,
      int[] starts) {
    super(
        pool,
        positions,
        dimensions,
        widths,
        Matrix.paddedRows(eliminated) * starts[starts.length - 1]);
    this.skeleton = skeleton;
    this.starts = starts;
    y = next(eliminated, starts[starts.length - 1]);
  }

  int[] skeleton() {
    return skeleton;
  }

  Matrix y() {
    return y;
  }

  /** The columns for one near tile: for the points that it had left at the time. */
  Matrix y(int nearIndex) {
    return y.columnRange(starts[nearIndex], starts[nearIndex + 1] - starts[nearIndex]);
  }

  long byteSize() {
    return ArrayBytes.size(skeleton) + ArrayBytes.size(starts) + Integer.BYTES + contentBytes();
  }

  void write(ByteBuffer out) {
    ArrayBytes.put(out, skeleton);
    ArrayBytes.put(out, starts);
    writeContent(out.putInt(y.rows()));
  }

  static EliminatedTile read(ByteBuffer in) {
    int[] skeleton = ArrayBytes.ints(in);
    int[] starts = ArrayBytes.ints(in);
    int eliminated = in.getInt();
    var tile =
        new EliminatedTile(
            RECEIVED,
            skeleton,
            ArrayBytes.ints(in),
            in.getInt(),
            ArrayBytes.ints(in),
            eliminated,
            starts);
    tile.readBlocks(in);
    return tile;
  }
}
