package dev.tilechol.solver.storage;

import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.cholesky.TileStore;
import dev.tilechol.tlr.compress.Approximation;
import dev.tilechol.tlr.dense.Triangle;
import dev.tilechol.tlr.tile.TileBytes;
import java.io.IOException;
import java.nio.ByteBuffer;

/** A finished tile as one frame: a triangle, or a tile and then the norm that it lost. */
final class TileRecords {
  private TileRecords() {}

  static byte[] write(TileStore store, int m, int k) {
    if (m == k) {
      ByteBuffer out = Format.buffer(store.diagonal(k).byteSize());
      store.diagonal(k).write(out);
      return out.array();
    }
    ByteBuffer out = Format.buffer(Double.BYTES + TileBytes.size(store.tile(m, k)));
    TileBytes.write(store.tile(m, k), out);
    return out.putDouble(store.get(m, k).dropped()).array();
  }

  static void read(FrameReader frames, Tiling tiling, int m, int k, TileStore into)
      throws IOException {
    if (m == k) {
      Triangle diagonal = frames.next(Triangle::read);
      frames.require(diagonal.size() == tiling.size(k), "a tile has the wrong size");
      frames.require(Double.isFinite(diagonal.logDeterminant()), "a pivot is not positive");
      into.putDiagonal(k, diagonal);
      return;
    }
    Approximation entry = frames.next(in -> new Approximation(TileBytes.read(in), in.getDouble()));
    frames.require(
        entry.tile().rows() == tiling.size(m) && entry.tile().columns() == tiling.size(k),
        "a tile has the wrong size");
    frames.require(entry.dropped() >= 0, "a norm is negative");
    into.put(m, k, entry);
  }
}
