package dev.tilechol.tlr.tile;

import dev.tilechol.tlr.dense.Matrix;
import java.nio.ByteBuffer;

/**
 * A tile as bytes: three ints (rows, columns, and the tile rank, or 0 for a zero tile and -1 for a
 * dense one), then the entries by columns, of U before V. Stored factors hold this form.
 */
public final class TileBytes {
  private static final int HEADER_BYTES = 3 * Integer.BYTES;
  private static final int DENSE = -1;

  private TileBytes() {}

  public static long size(Tile tile) {
    return HEADER_BYTES
        + switch (tile) {
          case Tile.Zero _ -> 0;
          case Tile.Dense(Matrix values) -> values.byteSize();
          case Tile.LowRank low -> low.u().byteSize() + low.v().byteSize();
        };
  }

  public static void write(Tile tile, ByteBuffer out) {
    out.putInt(tile.rows()).putInt(tile.columns());
    switch (tile) {
      case Tile.Zero _ -> out.putInt(0);
      case Tile.Dense(Matrix values) -> values.write(out.putInt(DENSE));
      case Tile.LowRank low -> {
        low.u().write(out.putInt(low.tileRank()));
        low.v().write(out);
      }
    }
  }

  /**
   * Reads what {@link #write} put.
   *
   * @throws IllegalArgumentException if the buffer cannot hold what it claims to
   */
  public static Tile read(ByteBuffer in) {
    if (in.remaining() < HEADER_BYTES) {
      throw new IllegalArgumentException("the bytes end before a tile's header");
    }
    int rows = in.getInt();
    int columns = in.getInt();
    int tileRank = in.getInt();
    if (rows < 1 || columns < 1) {
      throw new IllegalArgumentException("no tile is " + rows + " by " + columns);
    }
    return switch (tileRank) {
      case 0 -> new Tile.Zero(rows, columns);
      case DENSE -> new Tile.Dense(Matrix.read(in, rows, columns));
      default ->
          new Tile.LowRank(Matrix.read(in, rows, tileRank), Matrix.read(in, columns, tileRank));
    };
  }
}
