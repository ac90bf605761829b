package dev.tilechol.solver.nested;

import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.solver.factorization.CheckpointFolder;
import dev.tilechol.solver.factorization.Fingerprint;
import dev.tilechol.solver.factorization.InputMatrix;
import dev.tilechol.solver.ranks.Rank;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.solver.storage.FileFormat;
import dev.tilechol.solver.storage.FrameReader;
import dev.tilechol.solver.storage.FrameWriter;
import dev.tilechol.solver.storage.RankFolder;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Where one nested factorization keeps its epochs, and what an earlier run has left there. */
public final class NestedCheckpoint {
  /**
   * What every file is of.
   *
   * @param order a fingerprint of the order of the points, and of the tasks
   * @param firstThreshold that of the first attempt, on which the later ones' far samples depend
   */
  record Manifest(long matrix, int ranks, long order, double firstThreshold, double threshold) {
    static final int BYTES = 4 * Long.BYTES + Integer.BYTES;

    ByteBuffer write(ByteBuffer out) {
      out.putLong(matrix).putInt(ranks).putLong(order);
      return out.putDouble(firstThreshold).putDouble(threshold);
    }

    byte[] toBytes() {
      return FileFormat.encode(BYTES, this::write);
    }

    static Manifest read(ByteBuffer in) {
      var read =
          new Manifest(in.getLong(), in.getInt(), in.getLong(), in.getDouble(), in.getDouble());
      if (!(0 < read.threshold
          && read.threshold <= read.firstThreshold
          && read.firstThreshold < 1)) {
        throw new IllegalArgumentException("its thresholds are out of range");
      }
      return read;
    }
  }

  private final Ranks ranks;
  private final Path folder;
  private final long matrix;
  private final List<Manifest> found;

  private NestedCheckpoint(Ranks ranks, Path folder, long matrix) {
    this.ranks = ranks;
    this.folder = folder;
    this.matrix = matrix;
    found =
        ranks
            .each(
                rank ->
                    rank.peers()
                        .allGather(manifest(rank).map(Manifest::toBytes).orElse(new byte[0])))
            .getFirst()
            .stream()
            .filter(bytes -> bytes.length > 0)
            .map(bytes -> Manifest.read(FileFormat.wrap(bytes)))
            .toList();
  }

  /** Looks into a folder, and refuses a nested checkpoint of another matrix; collective. */
  public static NestedCheckpoint in(CheckpointFolder folder, InputMatrix input, Ranks ranks) {
    // A matrix without points has no nested checkpoint, and would have to be read whole.
    long matrix = input.geometry().isPresent() ? input.quickFingerprint() : 0;
    var checkpoint = new NestedCheckpoint(ranks, folder.path(), matrix);
    if (checkpoint.isForeign() && folder.followsFit()) {
      checkpoint = new NestedCheckpoint(ranks, folder.standIn(matrix), matrix);
    }
    if (checkpoint.isForeign()) {
      throw RankFolder.ofAnotherProblem(checkpoint.folder, "other data or parameters");
    }
    return checkpoint;
  }

  private boolean isForeign() {
    return found.stream().anyMatch(manifest -> manifest.matrix != matrix);
  }

  /** Empty too if it is of another kind, which its own reader explains. */
  private Optional<Manifest> manifest(Rank rank) {
    Path file = new RankFolder(folder, rank.index()).manifest();
    return FileFormat.NESTED_MANIFEST.isFormatOf(file)
        ? Optional.of(
            FrameReader.read(
                FileFormat.NESTED_MANIFEST, file, frames -> frames.next(Manifest::read)))
        : Optional.empty();
  }

  public Path folder() {
    return folder;
  }

  /** Whether an earlier run has begun it. */
  public boolean exists() {
    return !found.isEmpty();
  }

  /** Frees the disk of the epochs, for a factorization that gave up; collective. */
  public void discard() {
    var _ =
        ranks.each(
            rank -> {
              new RankFolder(folder, rank.index()).remove(EpochFiles.COLUMNS, EpochFiles.FRONTS);
              return true;
            });
  }

  /** Prepares it for the attempts on a plan, and refuses an earlier run of other tasks. */
  Attempts open(NestedPlan plan, double firstThreshold) {
    var epochs = new Epochs(new NestedGraph(plan), ranks.count());
    var order = new Fingerprint().add(epochs.fingerprint());
    Arrays.stream(plan.tree().inputRows()).forEach(order::add);
    for (Manifest saved : found) {
      if (saved.ranks != ranks.count()) {
        throw RankFolder.ofAnotherProblem(
            folder, saved.ranks + (saved.ranks == 1 ? " rank" : " ranks"));
      }
      if (saved.order != order.value()) {
        throw RankFolder.ofAnotherProblem(folder, "another version of tilechol");
      }
    }
    // A kill may have come while the ranks were moving to a tighter threshold.
    return new Attempts(
        epochs,
        found.stream()
            .min(Comparator.comparingDouble(Manifest::threshold))
            .orElse(
                new Manifest(
                    matrix, ranks.count(), order.value(), firstThreshold, firstThreshold)));
  }

  /** The attempts on one plan, of which the folder holds the latest. */
  final class Attempts {
    private final Epochs epochs;
    private final Manifest start;

    private Attempts(Epochs epochs, Manifest start) {
      this.epochs = epochs;
      this.start = start;
    }

    /** The threshold that an earlier run had come to, or else the first one. */
    Manifest start() {
      return start;
    }

    int epochCount() {
      return epochs.count();
    }

    /** Epochs of another threshold go before the manifest changes, so the two always match. */
    EpochFiles begin(Rank rank, NestedFactor factor, double threshold) {
      var own = new RankFolder(folder, rank.index());
      var wanted = new Manifest(matrix, start.ranks, start.order, start.firstThreshold, threshold);
      if (manifest(rank).equals(Optional.of(wanted))) {
        own.remove();
      } else {
        own.remove(EpochFiles.COLUMNS, EpochFiles.FRONTS);
        OutputFile.at(own.manifest())
            .write(out -> new FrameWriter(FileFormat.NESTED_MANIFEST, out).write(wanted.toBytes()));
      }
      return new EpochFiles(own, wanted, epochs, factor);
    }
  }
}
