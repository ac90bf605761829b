package dev.tilechol.solver.cholesky;

import dev.tilechol.dag.graph.Codec;
import dev.tilechol.dag.graph.Flow;
import dev.tilechol.tlr.compress.DiagonalSum;
import dev.tilechol.tlr.tile.Approximation;
import dev.tilechol.tlr.tile.Diagonal;
import dev.tilechol.tlr.tile.Tile;
import dev.tilechol.tlr.tile.TileBytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** What the edges of the factorization carry, and its form on the wire. */
final class TileFlows {
  /** A finished tile of L. */
  static final Flow<Tile> TILE = new Flow<>("tile", new TileCodec());

  /** Finished tiles of one row, from left to right. */
  static final Flow<List<Tile>> ROW = new Flow<>("row", new RowCodec());

  /** A compressed sum, partial or whole. */
  static final Flow<Approximation> SUM = new Flow<>("sum", new SumCodec());

  /** A diagonal tile of L. */
  static final Flow<Diagonal> DIAGONAL = new Flow<>("diagonal", new DiagonalCodec());

  /** A diagonal tile that is still being updated. All its tasks run on one rank. */
  static final Flow<DiagonalSum> UPDATED = new Flow<>("updated", new NeverSent<>());

  private TileFlows() {}

  private static final class TileCodec implements Codec<Tile> {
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
      return TileBytes.read(in);
    }
  }

  private static final class RowCodec implements Codec<List<Tile>> {
    @Override
    public long byteSize(List<Tile> row) {
      long bytes = Integer.BYTES;
      for (Tile tile : row) {
        bytes += TileBytes.size(tile);
      }
      return bytes;
    }

    @Override
    public void write(List<Tile> row, ByteBuffer out) {
      out.putInt(row.size());
      for (Tile tile : row) {
        TileBytes.write(tile, out);
      }
    }

    @Override
    public List<Tile> read(ByteBuffer in) {
      List<Tile> row = new ArrayList<>();
      for (int count = in.getInt(); count > 0; count--) {
        row.add(TileBytes.read(in));
      }
      return row;
    }
  }

  private static final class SumCodec implements Codec<Approximation> {
    @Override
    public long byteSize(Approximation sum) {
      return TileBytes.size(sum);
    }

    @Override
    public void write(Approximation sum, ByteBuffer out) {
      TileBytes.write(sum, out);
    }

    @Override
    public Approximation read(ByteBuffer in) {
      return TileBytes.readApproximation(in);
    }
  }

  private static final class DiagonalCodec implements Codec<Diagonal> {
    @Override
    public long byteSize(Diagonal tile) {
      return TileBytes.size(tile);
    }

    @Override
    public void write(Diagonal tile, ByteBuffer out) {
      TileBytes.write(tile, out);
    }

    @Override
    public Diagonal read(ByteBuffer in) {
      return TileBytes.readDiagonal(in);
    }
  }

  private static final class NeverSent<V> implements Codec<V> {
    @Override
    public long byteSize(V value) {
      return 0;
    }

    @Override
    public void write(V value, ByteBuffer out) {
      throw new IllegalStateException("this flow stays on its rank");
    }

    @Override
    public V read(ByteBuffer in) {
      throw new IllegalStateException("this flow stays on its rank");
    }
  }
}
