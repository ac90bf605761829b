package dev.tilechol.tlr.tile;

import dev.tilechol.tlr.dense.Matrix;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * A tile as bytes between the ranks of one run. A packed one stays packed: it is -1, its rows,
 * columns and tile rank, and the count of its numbers, as ints, and then those numbers. Any other
 * is as in {@link TileBytes}.
 */
public final class SentTiles {
  private static final int PACKED = -1;
  private static final int HEADER_BYTES = 5 * Integer.BYTES;

  private static final int REHEARSED_ROWS = 128;
  private static final int REHEARSED_RANK = 128;

  private SentTiles() {}

  /**
   * Packs and unpacks a tile. The first use of those kernels takes some 25 ms, which would else
   * fall into a task that others wait for.
   */
  public static void prepare() {
    Matrix factor = Matrix.zeros(REHEARSED_ROWS, REHEARSED_RANK);
    var packed = PackedFactors.of(factor, factor, 1);
    packed.u(REHEARSED_RANK, Matrix::zeros);
  }

  public static long size(Tile tile) {
    return tile instanceof Tile.LowRank low && low.factors() instanceof PackedFactors packed
        ? HEADER_BYTES + packed.numbers().byteSize()
        : TileBytes.size(tile);
  }

  public static void write(Tile tile, ByteBuffer out) {
    if (tile instanceof Tile.LowRank low && low.factors() instanceof PackedFactors packed) {
      out.putInt(PACKED).putInt(packed.rows()).putInt(packed.columns()).putInt(packed.tileRank());
      packed.numbers().write(out.putInt(packed.numbers().rows()));
    } else {
      TileBytes.write(tile, out);
    }
  }

  /** Reads what {@link #write} put, into matrices from the maker. */
  public static Tile read(ByteBuffer in, Matrix.Maker maker) {
    if (in.getInt(in.position()) != PACKED) {
      return TileBytes.read(in, maker);
    }
    in.getInt();
    return new Tile.LowRank(
        new PackedFactors(
            in.getInt(), in.getInt(), in.getInt(), Matrix.read(in, in.getInt(), 1, maker)));
  }

  /** The matrices that {@link #read} took from its maker for a tile. */
  public static List<Matrix> storage(Tile tile) {
    return switch (tile) {
      case Tile.Zero _ -> List.of();
      case Tile.Dense(Matrix values) -> List.of(values);
      case Tile.LowRank low ->
          switch (low.factors()) {
            case Factors.Plain(Matrix u, Matrix v) -> List.of(u, v);
            case PackedFactors packed -> List.of(packed.numbers());
          };
    };
  }
}
