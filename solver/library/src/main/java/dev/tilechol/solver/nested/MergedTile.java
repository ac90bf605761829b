package dev.tilechol.solver.nested;

import dev.tilechol.tlr.block.ArrayPool;
import dev.tilechol.tlr.dense.Matrix;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A tile before its level's eliminations, with the blocks that lower levels have changed. */
final class MergedTile extends TileValue {
  private final Matrix[] blocks;

  /** The widths are the sizes of the tiles that {@link TreeLevel#held} lists. */
  MergedTile(ArrayPool pool, int[] positions, int dimensions, int[] widths) {
    super(
        pool,
        positions,
        dimensions,
        Matrix.paddedRows(positions.length) * Arrays.stream(widths).sum());
    blocks = new Matrix[widths.length];
    Arrays.setAll(blocks, i -> next(positions.length, widths[i]));
  }

  /** The block with the tile at an index of {@link TreeLevel#held}. */
  Matrix block(int index) {
    return blocks[index];
  }

  long byteSize() {
    return ArrayBytes.size(widths()) + contentBytes();
  }

  void write(ByteBuffer out) {
    ArrayBytes.put(out, widths());
    writeContent(out);
  }

  static MergedTile read(ByteBuffer in) {
    int[] widths = ArrayBytes.ints(in);
    var tile = new MergedTile(RECEIVED, ArrayBytes.ints(in), in.getInt(), widths);
    tile.readBlocks(in);
    return tile;
  }

  private int[] widths() {
    return Arrays.stream(blocks).mapToInt(Matrix::columns).toArray();
  }
}
