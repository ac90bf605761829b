package dev.tilechol.solver.cholesky;

import dev.tilechol.dag.graph.Codec;
import dev.tilechol.dag.graph.Flow;
import dev.tilechol.tlr.compress.Approximation;
import dev.tilechol.tlr.dense.Triangle;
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

  /** A diagonal tile, before or after its factorization. */
  static final Flow<Triangle> DIAGONAL = new Flow<>("diagonal", new TriangleCodec());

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
      return TileBytes.size(sum.tile()) + Double.BYTES;
    }

    @Override
    public void write(Approximation sum, ByteBuffer out) {
      TileBytes.write(sum.tile(), out);
      out.putDouble(sum.dropped());
    }

    @Override
    public Approximation read(ByteBuffer in) {
      return new Approximation(TileBytes.read(in), in.getDouble());
    }
  }

  private static final class TriangleCodec implements Codec<Triangle> {
    @Override
    public long byteSize(Triangle tile) {
      return tile.byteSize();
    }

    @Override
    public void write(Triangle tile, ByteBuffer out) {
      tile.write(out);
    }

    @Override
    public Triangle read(ByteBuffer in) {
      return Triangle.read(in);
    }
  }
}
