package dev.tilechol.solver.cholesky;

import dev.tilechol.dag.graph.Codec;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.SpareArrays;
import dev.tilechol.tlr.tile.Approximation;
import dev.tilechol.tlr.tile.Tile;
import dev.tilechol.tlr.tile.TileBytes;

/**
 * The codecs of tiles between ranks. A rank receives most of the factor and keeps none of it, so a
 * tile's arrays serve later ones once its consumers have run.
 */
final class ReceivedTiles {
  private static final SpareArrays SPARES = new SpareArrays();

  static final Codec<Tile> TILES =
      Codec.of(
          TileBytes::size,
          TileBytes::write,
          in -> TileBytes.read(in, SPARES),
          ReceivedTiles::giveBack);

  static final Codec<Approximation> APPROXIMATIONS =
      Codec.of(
          TileBytes::size,
          TileBytes::write,
          in -> TileBytes.readApproximation(in, SPARES),
          sum -> giveBack(sum.tile()));

  private ReceivedTiles() {}

  /** A tile that outlives the task that received the given one. */
  static Tile copy(Tile tile) {
    return switch (tile) {
      case Tile.Zero zero -> zero;
      case Tile.Dense(Matrix values) -> new Tile.Dense(values.copy());
      case Tile.LowRank low -> new Tile.LowRank(low.u().copy(), low.v().copy());
    };
  }

  private static void giveBack(Tile tile) {
    switch (tile) {
      case Tile.Zero _ -> {}
      case Tile.Dense(Matrix values) -> SPARES.giveBack(values);
      case Tile.LowRank low -> {
        SPARES.giveBack(low.u());
        SPARES.giveBack(low.v());
      }
    }
  }
}
