package dev.tilechol.solver.engine;

import dev.tilechol.dag.run.RunCancelledException;
import dev.tilechol.dag.run.RunTotals;
import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.instrumentation.recording.RecorderOptions;
import dev.tilechol.solver.flat.BreakdownException;
import dev.tilechol.solver.flat.CholeskyBody;
import dev.tilechol.solver.flat.CholeskyGraph;
import dev.tilechol.solver.flat.Compression;
import dev.tilechol.solver.flat.TileSizes;
import dev.tilechol.solver.ranks.Rank;
import dev.tilechol.solver.solve.DistributedTiles;
import dev.tilechol.solver.storage.Checkpoint;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of the factorization graph, whose outcome every rank agrees on.
 *
 * @param tiles empty stores, which the run fills
 * @param recording null for a run that nobody will analyse
 * @param watch is told the bytes of this process's tiles as they grow, and may throw
 */
record Attempt(
    TiledMatrix matrix,
    Compression compression,
    DistributedTiles tiles,
    @Nullable RecorderOptions recording,
    @Nullable Checkpoint checkpoint,
    LongConsumer watch) {

  sealed interface Outcome {}

  /** The totals of this process's ranks, and how many columns came from the checkpoint. */
  record Finished(List<RunTotals> totals, int resumedColumns) implements Outcome {}

  /** A pivot was not positive; {@code exact} if compression had dropped nothing before it. */
  record BrokeDown(int position, boolean exact) implements Outcome {}

  private record OnRank(@Nullable RunTotals totals, int brokeAt) {}

  Outcome run() {
    int stored = checkpoint == null ? 0 : checkpoint.restore(tiles, compression.tolerance());
    List<OnRank> ranks = tiles.ranks().each(rank -> run(rank, stored));
    int position = ranks.getFirst().brokeAt();
    if (position < 0) {
      return new Finished(ranks.stream().map(OnRank::totals).toList(), stored);
    }

    double tolerance = compression.tolerance();
    boolean inWholeFirstTile =
        position < matrix.tiling().tileSize()
            && !TileSizes.isHalved(matrix, 0, tolerance, tiles.layout().ranks());
    return new BrokeDown(position, tolerance == 0 || inWholeFirstTile);
  }

  private OnRank run(Rank rank, int stored) throws InterruptedException {
    var graph = new CholeskyGraph(tiles.layout());
    CholeskyBody.Listener saver =
        checkpoint == null ? (_, _) -> {} : checkpoint.saver(tiles, rank, compression.tolerance());
    var body =
        new CholeskyBody(
            matrix,
            compression,
            tiles.store(rank),
            rank.workspaces(),
            stored,
            (m, k) -> {
              watch.accept(tiles.localBytes());
              saver.finished(m, k);
            });
    // Each Potrf waits for the one before, so only one rank can break down.
    double[] broke = {0};
    try {
      return new OnRank(
          recording == null
              ? rank.runtime().run(graph, body)
              : rank.runtime().run(graph, body, onRank(recording, rank)),
          -1);
    } catch (BreakdownException e) {
      broke[0] = e.position() + 1;
    } catch (RunCancelledException _) {
      // If the other rank's failure was no breakdown, it ends the job, and with it this wait.
    } finally {
      tiles.store(rank).dropCopies();
    }
    rank.peers().allReduce(broke);
    return new OnRank(null, (int) broke[0] - 1);
  }

  private static RecorderOptions onRank(RecorderOptions options, Rank rank) {
    return rank.index() == 0
        ? options
        : new RecorderOptions(options.trace(), options.cores(), options.jvm(), null);
  }
}
