package dev.tilechol.solver.flat;

import dev.tilechol.dag.graph.Codec;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.SpareArrays;
import dev.tilechol.tlr.tile.Approximation;
import dev.tilechol.tlr.tile.Tile;
import dev.tilechol.tlr.tile.TileBytes;
import java.util.List;

/**
 * The codecs of tiles between processes. Each receives most of the factor and keeps none of it, so
 * a tile's arrays serve later ones once its consumers have run.
 */
final class ReceivedTiles {
  private static final SpareArrays SPARES = new SpareArrays();

  static final Codec<Tile> TILES =
      Codec.of(
          TileBytes::size,
          TileBytes::write,
          in -> TileBytes.read(in, SPARES),
          tile -> storage(tile).forEach(SPARES::giveBack));

  static final Codec<Approximation> APPROXIMATIONS =
      Codec.of(
          sum -> TILES.byteSize(sum.tile()) + Double.BYTES,
          (sum, out) -> {
            TILES.write(sum.tile(), out);
            out.putDouble(sum.dropped());
          },
          in -> new Approximation(TILES.read(in), in.getDouble()),
          sum -> TILES.recycle(sum.tile()));

  static final Codec<RowTile> ROW_TILES =
      Codec.of(
          each -> Integer.BYTES + TILES.byteSize(each.tile()),
          (each, out) -> TILES.write(each.tile(), out.putInt(each.column())),
          in -> new RowTile(in.getInt(), TILES.read(in)),
          each -> TILES.recycle(each.tile()));

  private ReceivedTiles() {}

  private static List<Matrix> storage(Tile tile) {
    return switch (tile) {
      case Tile.Zero _ -> List.of();
      case Tile.Dense(Matrix values) -> List.of(values);
      case Tile.LowRank low -> List.of(low.u(), low.v());
    };
  }

  /** A tile that outlives the task that received the given one. */
  static Tile copy(Tile tile) {
    return switch (tile) {
      case Tile.Zero zero -> zero;
      case Tile.Dense(Matrix values) -> new Tile.Dense(values.copy());
      case Tile.LowRank low -> new Tile.LowRank(low.u().copy(), low.v().copy());
    };
  }
}
