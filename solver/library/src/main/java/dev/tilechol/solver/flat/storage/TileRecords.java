package dev.tilechol.solver.flat.storage;

import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.flat.TileStore;
import dev.tilechol.solver.storage.FileFormat;
import dev.tilechol.solver.storage.FrameReader;
import dev.tilechol.tlr.tile.Approximation;
import dev.tilechol.tlr.tile.Diagonal;
import dev.tilechol.tlr.tile.TileBytes;
import java.io.IOException;

/** A finished tile as one frame. */
final class TileRecords {
  private TileRecords() {}

  static byte[] write(TileStore store, int m, int k) {
    if (m == k) {
      Diagonal diagonal = store.diagonal(k);
      return FileFormat.encode(TileBytes.size(diagonal), out -> TileBytes.write(diagonal, out));
    }
    Approximation entry = store.get(m, k);
    return FileFormat.encode(TileBytes.size(entry), out -> TileBytes.write(entry, out));
  }

  static void read(FrameReader frames, Tiling tiling, int m, int k, TileStore into)
      throws IOException {
    if (m == k) {
      Diagonal diagonal = frames.next(TileBytes::readDiagonal);
      frames.require(diagonal.size() == tiling.size(k), "a tile has the wrong size");
      frames.require(Double.isFinite(diagonal.logDeterminant()), "a pivot is not positive");
      into.putDiagonal(k, diagonal);
      return;
    }
    Approximation entry = frames.next(TileBytes::readApproximation);
    frames.require(
        entry.tile().rows() == tiling.size(m) && entry.tile().columns() == tiling.size(k),
        "a tile has the wrong size");

    into.put(m, k, entry);
  }
}
