package dev.tilechol.solver.cholesky;

import dev.tilechol.dag.graph.Codec;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.SpareArrays;
import dev.tilechol.tlr.tile.Approximation;
import dev.tilechol.tlr.tile.Tile;
import dev.tilechol.tlr.tile.TileBytes;
import java.nio.ByteBuffer;

/**
 * The codecs of tiles between ranks. A rank receives most of the factor and keeps none of it, so a
 * tile's arrays serve later ones once its consumers have run.
 */
final class ReceivedTiles {
  private static final SpareArrays SPARES = new SpareArrays();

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

  /** For a tile alone. */
  static final class Plain implements Codec<Tile> {
    @Override
    public long byteSize(Tile tile) {
      return TileBytes.size(tile);
    }

    @Override
    public void write(Tile tile, ByteBuffer out) {
      TileBytes.write(tile, out);
    }

    @Override
    public Tile read(ByteBuffer in) {
      return TileBytes.read(in, SPARES);
    }

    @Override
    public void recycle(Tile tile) {
      giveBack(tile);
    }
  }

  /** For a tile with the norm that it lost. */
  static final class WithLoss implements Codec<Approximation> {
    @Override
    public long byteSize(Approximation tile) {
      return TileBytes.size(tile);
    }

    @Override
    public void write(Approximation tile, ByteBuffer out) {
      TileBytes.write(tile, out);
    }

    @Override
    public Approximation read(ByteBuffer in) {
      return TileBytes.readApproximation(in, SPARES);
    }

    @Override
    public void recycle(Approximation tile) {
      giveBack(tile.tile());
    }
  }
}
