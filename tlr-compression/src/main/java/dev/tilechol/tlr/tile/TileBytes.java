package dev.tilechol.tlr.tile;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Triangle;
import java.nio.ByteBuffer;

/**
 * A tile as bytes: three ints (rows, columns, and the tile rank, or 0 for a zero tile and -1 for a
 * dense one), then the entries by columns, of U before V. A diagonal tile is an int, and after 0 a
 * triangle; after 1, the first half, the block below it, and the second half. A tile that was
 * compressed is followed by the norm that it lost. Stored factors hold these forms.
 */
public final class TileBytes {
  private static final int HEADER_BYTES = 3 * Integer.BYTES;
  private static final int DENSE = -1;
  private static final int WHOLE = 0;
  private static final int HALVED = 1;

  /** More levels of halves than any tile has. */
  private static final int MOST_LEVELS = 32;

  private TileBytes() {}

  public static long size(Tile tile) {
    return HEADER_BYTES
        + switch (tile) {
          case Tile.Zero _ -> 0;
          case Tile.Dense(Matrix values) -> values.byteSize();
          case Tile.LowRank low -> low.u().byteSize() + low.v().byteSize();
        };
  }

  public static long size(Approximation tile) {
    return size(tile.tile()) + Double.BYTES;
  }

  public static long size(Diagonal tile) {
    return Integer.BYTES
        + switch (tile) {
          case Diagonal.Whole(Triangle l) -> l.byteSize();
          case Diagonal.Halved(var first, var below, var second) ->
              size(first) + size(below) + size(second);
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

  public static void write(Approximation tile, ByteBuffer out) {
    write(tile.tile(), out);
    out.putDouble(tile.dropped());
  }

  public static void write(Diagonal tile, ByteBuffer out) {
    switch (tile) {
      case Diagonal.Whole(Triangle l) -> l.write(out.putInt(WHOLE));
      case Diagonal.Halved(var first, var below, var second) -> {
        write(first, out.putInt(HALVED));
        write(below, out);
        write(second, out);
      }
    }
  }

  /**
   * Reads what {@link #write} put.
   *
   * @throws IllegalArgumentException if the buffer cannot hold what it claims to
   */
  public static Tile read(ByteBuffer in, Matrix.Maker maker) {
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
      case DENSE -> new Tile.Dense(Matrix.read(in, rows, columns, maker));
      default ->
          new Tile.LowRank(
              Matrix.read(in, rows, tileRank, maker), Matrix.read(in, columns, tileRank, maker));
    };
  }

  /** As {@link #read}, for a tile with the norm that it lost. */
  public static Approximation readApproximation(ByteBuffer in) {
    Tile tile = read(in, Matrix::zeros);
    double dropped = in.remaining() < Double.BYTES ? Double.NaN : in.getDouble();
    if (Double.isNaN(dropped) || dropped < 0) {
      throw new IllegalArgumentException("a tile's dropped norm is missing or negative");
    }
    return new Approximation(tile, dropped);
  }

  /** As {@link #read}, for a diagonal tile. */
  public static Diagonal readDiagonal(ByteBuffer in) {
    return readDiagonal(in, MOST_LEVELS);
  }

  private static Diagonal readDiagonal(ByteBuffer in, int levels) {
    int kind = in.remaining() < Integer.BYTES ? -1 : in.getInt();
    if (kind == WHOLE) {
      return new Diagonal.Whole(Triangle.read(in));
    }
    if (kind != HALVED || levels == 0) {
      throw new IllegalArgumentException("the bytes do not hold a diagonal tile");
    }
    Diagonal first = readDiagonal(in, levels - 1);
    Approximation below = readApproximation(in);
    Diagonal second = readDiagonal(in, levels - 1);
    if (below.tile().columns() != first.size() || below.tile().rows() != second.size()) {
      throw new IllegalArgumentException("the halves of a diagonal tile do not fit together");
    }
    return new Diagonal.Halved(first, below, second);
  }
}
