package dev.tilechol.solver.nested;

import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.solver.nested.NestedCheckpoint.Manifest;
import dev.tilechol.solver.nested.NestedTask.Eliminate;
import dev.tilechol.solver.nested.NestedTask.Merge;
import dev.tilechol.solver.ranks.Rank;
import dev.tilechol.solver.storage.FileFormat;
import dev.tilechol.solver.storage.FrameReader;
import dev.tilechol.solver.storage.FrameWriter;
import dev.tilechol.solver.storage.RankFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One rank's files of one attempt. An epoch has two: its columns of the factor, and its
 * <em>front</em>, the values that later epochs read. The fronts go when the run is over.
 */
final class EpochFiles {
  static final String COLUMNS = "columns-*";
  static final String FRONTS = "front-*";

  private final RankFolder folder;
  private final Manifest manifest;
  private final Epochs epochs;
  private final NestedFactor factor;
  private final List<List<NestedTask>> tasks;
  private final AtomicIntegerArray unfinished;

  /** What has been read and not yet handed on, or made and not yet written. */
  private final Map<NestedTask, TileValue> fronts = new ConcurrentHashMap<>();

  private int restored;

  EpochFiles(RankFolder folder, Manifest manifest, Epochs epochs, NestedFactor factor) {
    this.folder = folder;
    this.manifest = manifest;
    this.epochs = epochs;
    this.factor = factor;
    tasks = epochs.tasksOf(folder.processRank());
    unfinished = new AtomicIntegerArray(tasks.stream().mapToInt(List::size).toArray());
  }

  /** Reads the leading epochs that every rank has, and returns their number; collective. */
  int restore(Rank rank) throws InterruptedException {
    int ranks = manifest.ranks();
    double[] held = new double[2 * ranks];
    held[rank.index()] = leading(COLUMNS);
    held[ranks + rank.index()] = leading(FRONTS);
    rank.peers().allReduce(held);
    boolean whole = Arrays.stream(held, 0, ranks).allMatch(count -> count == epochs.count());
    restored = whole ? epochs.count() : (int) Arrays.stream(held).min().orElseThrow();
    // On another processor, later epochs come out with other bits, so no rank may keep its old
    // ones.
    for (int epoch = restored; epoch < epochs.count(); epoch++) {
      folder.remove(name(COLUMNS, epoch), name(FRONTS, epoch));
    }
    rank.peers().barrier();
    for (int epoch = 0; epoch < restored; epoch++) {
      read(COLUMNS, epoch, nodes(epoch).boxed().toList(), this::readColumn);
      if (!whole) {
        read(FRONTS, epoch, front(epoch).toList(), this::readValue);
      }
    }
    return restored;
  }

  private int leading(String kind) {
    return IntStream.range(0, epochs.count())
        .filter(epoch -> !tasks.get(epoch).isEmpty() && !Files.exists(file(kind, epoch)))
        .findFirst()
        .orElse(epochs.count());
  }

  private <T> void read(String kind, int epoch, List<T> contents, Reader<T> reader) {
    if (tasks.get(epoch).isEmpty()) {
      return;
    }
    var _ =
        FrameReader.read(
            FileFormat.EPOCH,
            file(kind, epoch),
            frames -> {
              frames.require(
                  Arrays.equals(frames.next(), stamp(kind, epoch)), "it is from another run");
              for (T each : contents) {
                reader.read(frames, each);
              }
              return true;
            });
  }

  private void readColumn(FrameReader frames, int node) throws IOException {
    frames.require(frames.next(factor::read) == node, "its columns are out of order");
  }

  private void readValue(FrameReader frames, NestedTask task) throws IOException {
    if (epochs.isReadFrom(restored, task)) {
      fronts.put(
          task,
          frames.<TileValue>next(task instanceof Merge ? MergedTile::read : EliminatedTile::read));
    } else {
      frames.skip();
    }
  }

  /** Whether an earlier run has done the task. */
  boolean isRestored(NestedTask task) {
    return epochs.of(task) < restored;
  }

  /** Gives up the value of a restored task; null if only restored tasks read it. */
  @Nullable TileValue take(NestedTask task) {
    return fronts.remove(task);
  }

  /** Takes note of a task that has run, and writes its epoch if it was this rank's last of that. */
  void finished(NestedTask task, TileValue value) {
    int epoch = epochs.of(task);
    if (epochs.isReadFrom(epoch + 1, task)) {
      value.keep();
      fronts.put(task, value);
    }
    // Each worker stores its results before this, so whoever takes the count to zero sees them all.
    if (unfinished.decrementAndGet(epoch) == 0) {
      write(FRONTS, epoch, front(epoch).map(each -> toBytes(Objects.requireNonNull(take(each)))));
      write(COLUMNS, epoch, nodes(epoch).mapToObj(factor::toBytes));
    }
  }

  /** To be called once every rank has written all its columns. */
  void removeFronts() {
    folder.remove(FRONTS);
  }

  private void write(String kind, int epoch, Stream<byte[]> payloads) {
    OutputFile.at(file(kind, epoch))
        .write(
            out -> {
              var frames = new FrameWriter(FileFormat.EPOCH, out);
              frames.write(stamp(kind, epoch));
              for (var each = payloads.iterator(); each.hasNext(); ) {
                frames.write(each.next());
              }
            });
  }

  private static byte[] toBytes(TileValue value) {
    return switch (value) {
      case MergedTile tile -> FileFormat.encode(tile.contentBytes(), tile::writeContent);
      case EliminatedTile tile -> FileFormat.encode(tile.byteSize(), tile::write);
    };
  }

  private IntStream nodes(int epoch) {
    return tasks.get(epoch).stream()
        .filter(task -> task instanceof Eliminate)
        .mapToInt(task -> factor.plan().level(task.level()).node(task.tile()));
  }

  private Stream<NestedTask> front(int epoch) {
    return tasks.get(epoch).stream().filter(task -> epochs.isReadFrom(epoch + 1, task));
  }

  private byte[] stamp(String kind, int epoch) {
    return FileFormat.encode(
        Manifest.BYTES + 3L * Integer.BYTES,
        out ->
            manifest
                .write(out)
                .putInt(folder.processRank())
                .putInt(epoch)
                .putInt(kind.equals(FRONTS) ? 1 : 0));
  }

  private Path file(String kind, int epoch) {
    return folder.file(name(kind, epoch));
  }

  private static String name(String kind, int epoch) {
    return kind.replace("*", String.valueOf(epoch));
  }

  @FunctionalInterface
  private interface Reader<T> {
    void read(FrameReader frames, T what) throws IOException;
  }
}
