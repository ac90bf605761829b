package dev.tilechol.solver.flat.storage;

import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.solver.flat.CholeskyBody;
import dev.tilechol.solver.flat.TileStore;
import dev.tilechol.solver.flat.solve.DistributedTiles;
import dev.tilechol.solver.ranks.Rank;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.solver.storage.FileFormat;
import dev.tilechol.solver.storage.FrameReader;
import dev.tilechol.solver.storage.FrameWriter;
import dev.tilechol.solver.storage.RankFolder;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;

/**
 * The finished tile columns of one factorization. Each rank's folder holds a manifest, and a file
 * for each column with tiles of that rank.
 */
public final class Checkpoint {
  /** The first frame of every file: whose it is, and at which tolerance. */
  private record Stamp(CheckpointIdentity identity, double tolerance, int processRank, int column) {
    private static final int MANIFEST = -1;

    byte[] toBytes() {
      return FileFormat.encode(
          CheckpointIdentity.BYTES + Double.BYTES + 2 * Integer.BYTES,
          out -> identity.write(out).putDouble(tolerance).putInt(processRank).putInt(column));
    }

    static Stamp read(ByteBuffer in) {
      return new Stamp(CheckpointIdentity.read(in), in.getDouble(), in.getInt(), in.getInt());
    }
  }

  /** The tolerance of a rank that has no manifest. */
  private static final double NONE = Double.POSITIVE_INFINITY;

  private final Path folder;
  private final CheckpointIdentity identity;
  private final Ranks ranks;
  private double tolerance;

  private Checkpoint(Path folder, CheckpointIdentity identity, Ranks ranks) {
    this.folder = folder;
    this.identity = identity;
    this.ranks = ranks;
  }

  /** What an earlier run left in the folder, as the first rank that has a manifest tells it. */
  public static Optional<CheckpointIdentity> identityIn(Path folder, Ranks ranks) {
    Optional<CheckpointIdentity> own =
        ranks.alone(
            () ->
                localRanks(ranks)
                    .mapToObj(rank -> manifest(folder, rank))
                    .flatMap(Optional::stream)
                    .map(Stamp::identity)
                    .findFirst());
    if (!ranks.spansProcesses()) {
      return own;
    }
    long[] has = ranks.exchange(own.isPresent() ? 1 : 0);
    byte[] bytes =
        FileFormat.encode(
            CheckpointIdentity.BYTES, out -> own.ifPresent(found -> found.write(out)));
    return IntStream.range(0, has.length)
        .filter(rank -> has[rank] == 1)
        .boxed()
        .findFirst()
        .map(root -> ranks.each(rank -> rank.peers().broadcast(root, bytes)).getFirst())
        .map(told -> CheckpointIdentity.read(FileFormat.wrap(told)));
  }

  /** Opens the checkpoint in a folder, and refuses that of another problem. */
  public static Checkpoint open(
      Path folder, CheckpointIdentity identity, double startingTolerance, Ranks ranks) {
    var checkpoint = new Checkpoint(folder, identity, ranks);
    double own =
        ranks.alone(
            () ->
                localRanks(ranks)
                    .mapToDouble(checkpoint::recordedTolerance)
                    .reduce(NONE, Math::min));
    double reached =
        Arrays.stream(ranks.exchange(Double.doubleToLongBits(own)))
            .mapToDouble(Double::longBitsToDouble)
            .reduce(NONE, Math::min);
    checkpoint.tolerance = reached == NONE ? startingTolerance : reached;
    return checkpoint;
  }

  private static IntStream localRanks(Ranks ranks) {
    return IntStream.range(ranks.firstIndex(), ranks.firstIndex() + ranks.localCount());
  }

  /** The tolerance that an earlier run had come to, or else the starting one. */
  public double tolerance() {
    return tolerance;
  }

  private double recordedTolerance(int processRank) {
    Optional<Stamp> stamp = manifest(folder, processRank);
    if (stamp.isPresent() && !stamp.get().identity().equals(identity)) {
      throw RankFolder.ofAnotherProblem(folder, identity.differenceFrom(stamp.get().identity()));
    }
    return stamp.map(Stamp::tolerance).orElse(NONE);
  }

  private static Optional<Stamp> manifest(Path folder, int processRank) {
    Path manifest = new RankFolder(folder, processRank).manifest();
    if (!Files.exists(manifest)) {
      return Optional.empty();
    }
    return FrameReader.read(
        FileFormat.MANIFEST,
        manifest,
        frames -> {
          Stamp stamp = frames.next(Stamp::read);
          frames.require(
              stamp.tolerance() >= 0 && stamp.tolerance() < 1, "its tolerance is out of range");
          return Optional.of(stamp);
        });
  }

  /** Fills the stores with the leading columns that every rank has, and returns their number. */
  public int restore(DistributedTiles tiles, double wanted) {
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
    var own = new RankFolder(folder, processRank);
    if (recordedTolerance(processRank) == wanted) {
      own.remove();
    } else {
      own.remove("column-*");
    }
    var stamp = new Stamp(identity, wanted, processRank, Stamp.MANIFEST);
    OutputFile.at(own.manifest())
        .write(out -> new FrameWriter(FileFormat.MANIFEST, out).write(stamp.toBytes()));
  }

  private void readColumn(TileStore store, Stamp expected) {
    int k = expected.column();
    int[] rows = owned(store, k);
    if (rows.length == 0) {
      return;
    }
    var _ =
        FrameReader.read(
            FileFormat.COLUMN,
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
  public CholeskyBody.Listener saver(DistributedTiles tiles, Rank rank, double used) {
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
                  var frames = new FrameWriter(FileFormat.COLUMN, out);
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
    return new RankFolder(folder, processRank).file("column-" + column);
  }
}
