package dev.tilechol.solver.flat.storage;

import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.flat.TileLayout;
import java.nio.ByteBuffer;

/**
 * What a checkpoint is of: the matrix, and the choices that decide the bits of its factor.
 *
 * @param matrix a fingerprint of the matrix and the order of its rows
 * @param layout never coarse first, since the order is in the fingerprint
 * @param givenTolerance NaN for the default
 */
public record CheckpointIdentity(long matrix, TileLayout layout, double givenTolerance, long seed) {
  static final int BYTES = 3 * Long.BYTES + 5 * Integer.BYTES;

  public CheckpointIdentity {
    layout = layout.withCoarseFirst(false);
  }

  ByteBuffer write(ByteBuffer out) {
    out.putLong(matrix).putInt(layout.tiling().n()).putInt(layout.tiling().tileSize());
    out.putInt(layout.processRows()).putInt(layout.processColumns()).putInt(layout.lookahead());
    return out.putDouble(givenTolerance).putLong(seed);
  }

  static CheckpointIdentity read(ByteBuffer in) {
    long matrix = in.getLong();
    var tiling = new Tiling(in.getInt(), in.getInt());
    var layout = new TileLayout(tiling, in.getInt(), in.getInt(), in.getInt());
    return new CheckpointIdentity(matrix, layout, in.getDouble(), in.getLong());
  }

  String differenceFrom(CheckpointIdentity saved) {
    TileLayout old = saved.layout;
    if (old.tiling().n() == layout.tiling().n() && !old.tiling().equals(layout.tiling())) {
      return "a tile size of " + old.tiling().tileSize();
    }
    if (saved.matrix != matrix) {
      return "other data or parameters";
    }
    if (!old.equals(layout)) {
      return old.processRows()
          + "x"
          + old.processColumns()
          + " ranks and a lookahead of "
          + old.lookahead();
    }
    return saved.seed != seed ? "a seed of " + saved.seed : "another tolerance";
  }
}
