package dev.tilechol.solver.flat.storage;

import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.api.Accuracy;
import dev.tilechol.solver.factorization.RowOrder;
import dev.tilechol.solver.flat.TileLayout;
import dev.tilechol.solver.flat.TileStore;
import dev.tilechol.solver.flat.solve.DistributedTiles;
import dev.tilechol.solver.ranks.Rank;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.solver.storage.FileFormat;
import dev.tilechol.solver.storage.FrameReader;
import dev.tilechol.solver.storage.FrameWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;

/**
 * All that a factor's file holds. The file says nothing of ranks, so any number can read it.
 *
 * @param fingerprint identifies the matrix that was factored
 */
public record SavedFactor(
    DistributedTiles tiles, RowOrder order, Accuracy accuracy, long fingerprint) {
  private static final int HEAD_BYTES = 2 * Integer.BYTES + 3 * Double.BYTES + Long.BYTES;
  private static final int ROW_BYTES = Integer.BYTES + Double.BYTES;
  private static final int LEAST_FRAME_BYTES = 16;

  /** Rank 0 writes each tile as its owner sends it, so it never holds more than a tile column. */
  public void save(Path file) {
    var _ =
        tiles
            .ranks()
            .each(
                rank -> {
                  if (rank.index() == 0) {
                    OutputFile.at(file)
                        .write(out -> write(rank, new FrameWriter(FileFormat.FACTOR, out)));
                  } else {
                    sendTiles(rank);
                  }
                  // No rank returns before the file is in place, or misses a failure to put it
                  // there.
                  rank.peers().barrier();
                  return true;
                });
  }

  private void sendTiles(Rank rank) throws InterruptedException {
    int count = tiles.tiling().count();
    for (int k = 0; k < count; k++) {
      rank.peers().barrier();
      for (int m = k; m < count; m++) {
        if (tiles.layout().owner(m, k) == rank.index()) {
          rank.peers().send(0, TileRecords.write(tiles.store(rank), m, k));
        }
      }
    }
  }

  private void write(Rank root, FrameWriter frames) throws IOException {
    Tiling tiling = tiles.tiling();
    frames.write(FileFormat.encode(HEAD_BYTES, this::writeHead));
    frames.write(FileFormat.encode((long) ROW_BYTES * tiling.n(), this::writeOrder));
    try {
      for (int k = 0; k < tiling.count(); k++) {
        root.peers().barrier();
        for (int m = k; m < tiling.count(); m++) {
          int owner = tiles.layout().owner(m, k);
          frames.write(
              owner == 0
                  ? TileRecords.write(tiles.store(root), m, k)
                  : root.peers().receive(owner));
        }
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
      }
    } catch (InterruptedException e) {
      throw new CancellationException("interrupted");
    }
  }

  private void writeHead(ByteBuffer out) {
    out.putInt(tiles.tiling().n()).putInt(tiles.tiling().tileSize());
    out.putDouble(accuracy.tolerance()).putDouble(accuracy.residual());
    out.putDouble(accuracy.logDeterminantError()).putLong(fingerprint);
  }

  private void writeOrder(ByteBuffer out) {
    for (int p = 0; p < order.size(); p++) {
      out.putInt(order.inputRow(p)).putDouble(order.scale(p));
    }
  }

  /** Reads the tiles that this process's ranks own under the given layout, and skips the rest. */
  public static SavedFactor load(Path file, Ranks ranks, Function<Tiling, TileLayout> layouts) {
    return FrameReader.read(FileFormat.FACTOR, file, frames -> read(frames, ranks, layouts));
  }

  private static SavedFactor read(
      FrameReader frames, Ranks ranks, Function<Tiling, TileLayout> layouts) throws IOException {
    record Head(Tiling tiling, Accuracy accuracy, long fingerprint) {}
    Head head =
        frames.next(
            in ->
                new Head(
                    new Tiling(in.getInt(), in.getInt()),
                    new Accuracy(in.getDouble(), in.getDouble(), in.getDouble(), Double.NaN),
                    in.getLong()));
    Tiling tiling = head.tiling();
    int count = tiling.count();
    frames.require(
        (long) count * count / 2 <= frames.remainingBytes() / LEAST_FRAME_BYTES,
        "it ends too soon");
    RowOrder order = frames.next(in -> readOrder(in, tiling.n()));

    TileLayout layout = layouts.apply(tiling);
    var tiles = DistributedTiles.empty(ranks, layout);
    List<TileStore> stores = tiles.stores();
    for (int k = 0; k < count; k++) {
      for (int m = k; m < count; m++) {
        int local = layout.owner(m, k) - ranks.firstIndex();
        if (local >= 0 && local < stores.size()) {
          TileRecords.read(frames, tiling, m, k, stores.get(local));
        } else {
          frames.skip();
        }
      }
    }
    return new SavedFactor(tiles, order, head.accuracy(), head.fingerprint());
  }

  private static RowOrder readOrder(ByteBuffer in, int n) {
    if (in.remaining() != (long) ROW_BYTES * n) {
      throw new IllegalArgumentException("not " + n + " rows");
    }
    int[] inputRows = new int[n];
    double[] scales = new double[n];
    var seen = new BitSet(n);
    for (int p = 0; p < n; p++) {
      int row = in.getInt();
      double scale = in.getDouble();
      if (row < 0 || row >= n || seen.get(row) || !(scale > 0 && Double.isFinite(scale))) {
        throw new IllegalArgumentException("not an order of the rows");
      }
      seen.set(row);
      inputRows[p] = row;
      scales[p] = scale;
    }
    return new RowOrder(inputRows, scales);
  }
}
