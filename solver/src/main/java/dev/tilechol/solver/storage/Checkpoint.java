package dev.tilechol.solver.storage;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.cholesky.CholeskyBody;
import dev.tilechol.solver.cholesky.Layout;
import dev.tilechol.solver.cholesky.TileStore;
import dev.tilechol.solver.ranks.Rank;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.solver.solve.SpreadFactor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;

/**
 * The finished tile columns of one factorization. Each rank has a folder of its own, so the ranks
 * need not share a disk; it holds a manifest, and a file for each column with tiles of that rank.
 */
public final class Checkpoint {
  /**
   * All that decides the bits of a factor.
   *
   * @param givenTolerance NaN for the default
   */
  public record Identity(long matrix, Layout layout, double givenTolerance, long seed) {
    private static final int BYTES = 3 * Long.BYTES + 5 * Integer.BYTES;

    private ByteBuffer write(ByteBuffer out) {
      out.putLong(matrix).putInt(layout.tiling().n()).putInt(layout.tiling().tileSize());
      out.putInt(layout.processRows()).putInt(layout.processColumns()).putInt(layout.lookahead());
      return out.putDouble(givenTolerance).putLong(seed);
    }

    private static Identity read(ByteBuffer in) {
      long matrix = in.getLong();
      var tiling = new Tiling(in.getInt(), in.getInt());
      var layout = new Layout(tiling, in.getInt(), in.getInt(), in.getInt());
      return new Identity(matrix, layout, in.getDouble(), in.getLong());
    }

    private String differenceFrom(Identity saved) {
      Layout old = saved.layout;
      if (old.tiling().n() == layout.tiling().n() && !old.tiling().equals(layout.tiling())) {
        return "a tile size of " + old.tiling().tileSize();
      }
      if (saved.matrix != matrix) {
        return "other data or parameters";
      }
      if (!old.equals(layout)) {
        return old.processRows()
            + "x"
            + old.processColumns()
            + " ranks and a lookahead of "
            + old.lookahead();
      }
      return saved.seed != seed ? "a seed of " + saved.seed : "another tolerance";
    }
  }

  /** The first frame of every file: whose it is, and at which tolerance. */
  private record Stamp(Identity identity, double tolerance, int processRank, int column) {
    private static final int MANIFEST = -1;

    byte[] toBytes() {
      return Format.encode(
          Identity.BYTES + Double.BYTES + 2 * Integer.BYTES,
          out -> identity.write(out).putDouble(tolerance).putInt(processRank).putInt(column));
    }

    static Stamp read(ByteBuffer in) {
      return new Stamp(Identity.read(in), in.getDouble(), in.getInt(), in.getInt());
    }
  }

  /** What a process leaves when it is killed in the middle of writing. */
  private static final String DRAFTS = ".tilechol-*.part";

  private final Path folder;
  private final Identity identity;
  private final Ranks ranks;
  private double tolerance;

  private Checkpoint(Path folder, Identity identity, Ranks ranks) {
    this.folder = folder;
    this.identity = identity;
    this.ranks = ranks;
  }

  /** Opens the checkpoint of a solver's n-th factorization, and refuses that of another problem. */
  public static Checkpoint open(
      Path root, int number, Identity identity, double startingTolerance, Ranks ranks) {
    var checkpoint = new Checkpoint(root.resolve("factor-" + number), identity, ranks);
    double reached =
        ranks.alone(
            () ->
                IntStream.range(ranks.firstIndex(), ranks.firstIndex() + ranks.localCount())
                    .mapToDouble(rank -> checkpoint.recordedTolerance(rank, startingTolerance))
                    .reduce(startingTolerance, Math::min));
    checkpoint.tolerance =
        Arrays.stream(ranks.exchange(Double.doubleToLongBits(reached)))
            .mapToDouble(Double::longBitsToDouble)
            .reduce(reached, Math::min);
    return checkpoint;
  }

  /** The tolerance that the earlier run had come down to. */
  public double tolerance() {
    return tolerance;
  }

  private double recordedTolerance(int processRank, double otherwise) {
    Path manifest = file(processRank, Stamp.MANIFEST);
    if (!Files.exists(manifest)) {
      return otherwise;
    }
    return FrameReader.read(
        Format.MANIFEST,
        manifest,
        frames -> {
          Stamp stamp = frames.next(Stamp::read);
          frames.require(stamp.tolerance() >= 0, "its tolerance is negative");
          if (!stamp.identity().equals(identity)) {
            throw BadInputException.inFile(
                folder.toString(),
                "this checkpoint is of another problem: it was made with "
                    + identity.differenceFrom(stamp.identity())
                    + ". Run the same command again, or name another folder.");
          }
          return stamp.tolerance();
        });
  }

  /** Fills the stores with the leading columns that every rank has, and returns their number. */
  public int restore(SpreadFactor tiles, double wanted) {
    int count = tiles.tiling().count();
    return ranks
        .each(
            rank -> {
              TileStore store = tiles.store(rank);
              begin(rank.index(), wanted);
              double[] held = new double[ranks.count()];
              held[rank.index()] =
                  IntStream.range(0, count)
                      .filter(
                          k -> owned(store, k).length > 0 && !Files.exists(file(rank.index(), k)))
                      .findFirst()
                      .orElse(count);
              rank.peers().allReduce(held);
              int columns = (int) Arrays.stream(held).min().orElseThrow();
              for (int k = 0; k < columns; k++) {
                readColumn(store, new Stamp(identity, wanted, rank.index(), k));
              }
              return columns;
            })
        .getFirst();
  }

  /** Columns of another tolerance go before the manifest changes, so the two always match. */
  private void begin(int processRank, double wanted) {
    boolean resumes = recordedTolerance(processRank, Double.NaN) == wanted;
    Path manifest = file(processRank, Stamp.MANIFEST);
    try (var stale =
        Files.newDirectoryStream(
            Files.createDirectories(manifest.resolveSibling("")),
            resumes ? DRAFTS : "{" + DRAFTS + ",column-*}")) {
      for (Path file : stale) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw BadInputException.inFile(
          folder.toString(), "cannot keep a checkpoint there: " + e.getMessage());
    }
    var stamp = new Stamp(identity, wanted, processRank, Stamp.MANIFEST);
    OutputFile.at(manifest)
        .write(out -> new FrameWriter(Format.MANIFEST, out).write(stamp.toBytes()));
  }

  private void readColumn(TileStore store, Stamp expected) {
    int k = expected.column();
    int[] rows = owned(store, k);
    if (rows.length == 0) {
      return;
    }
    var _ =
        FrameReader.read(
            Format.COLUMN,
            file(expected.processRank(), k),
            frames -> {
              frames.require(frames.next(Stamp::read).equals(expected), "it is from another run");
              for (int m : rows) {
                TileRecords.read(frames, store.layout().tiling(), m, k, store);
              }
              return rows;
            });
  }

  /** Writes a rank's part of each column, on the worker that finishes the last tile of it. */
  public CholeskyBody.Listener saver(SpreadFactor tiles, Rank rank, double used) {
    TileStore store = tiles.store(rank);
    var missing =
        new AtomicIntegerArray(
            IntStream.range(0, tiles.tiling().count()).map(k -> owned(store, k).length).toArray());
    return (_, k) -> {
      // Each worker stores its tile before this, so whoever takes the count to zero sees them all.
      if (missing.decrementAndGet(k) == 0) {
        OutputFile.at(file(rank.index(), k))
            .write(
                out -> {
                  var frames = new FrameWriter(Format.COLUMN, out);
                  frames.write(new Stamp(identity, used, rank.index(), k).toBytes());
                  for (int m : owned(store, k)) {
                    frames.write(TileRecords.write(store, m, k));
                  }
                });
      }
    };
  }

  private static int[] owned(TileStore store, int k) {
    return IntStream.range(k, store.layout().tileCount()).filter(m -> store.owns(m, k)).toArray();
  }

  private Path file(int processRank, int column) {
    String name = column == Stamp.MANIFEST ? "manifest" : "column-" + column;
    return folder.resolve("rank-" + processRank).resolve(name);
  }
}
