package dev.tilechol.solver.nested;

import dev.tilechol.tlr.block.ArrayPool;
import java.nio.ByteBuffer;

/** A tile before its level's eliminations, with the blocks that lower levels have changed. */
final class MergedTile extends TileValue {
  MergedTile(ArrayPool pool, int[] positions, int dimensions, int[] widths) {
    super(pool, positions, dimensions, widths, 0);
  }

  static MergedTile read(ByteBuffer in) {
    var tile = new MergedTile(RECEIVED, ArrayBytes.ints(in), in.getInt(), ArrayBytes.ints(in));
    tile.readBlocks(in);
    return tile;
  }
}
