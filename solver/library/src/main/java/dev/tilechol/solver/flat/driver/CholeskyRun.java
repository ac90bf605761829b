package dev.tilechol.solver.flat.driver;

import dev.tilechol.dag.run.RunCancelledException;
import dev.tilechol.dag.run.RunTotals;
import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.instrumentation.recording.RecorderOptions;
import dev.tilechol.solver.factorization.RunReport;
import dev.tilechol.solver.factorization.SolverContext;
import dev.tilechol.solver.flat.BreakdownException;
import dev.tilechol.solver.flat.CholeskyBody;
import dev.tilechol.solver.flat.CholeskyGraph;
import dev.tilechol.solver.flat.Compression;
import dev.tilechol.solver.flat.TileLayout;
import dev.tilechol.solver.flat.TileRanks;
import dev.tilechol.solver.flat.TileSizes;
import dev.tilechol.solver.flat.solve.DistributedTiles;
import dev.tilechol.solver.flat.storage.Checkpoint;
import dev.tilechol.solver.ranks.Rank;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of the factorization graph, whose outcome every rank agrees on.
 *
 * @param tiles empty stores, which the run fills
 * @param recording null for a run that nobody will analyse
 * @param watch is told the bytes of this process's tiles as they grow, and may throw
 */
record CholeskyRun(
    TiledMatrix matrix,
    Compression compression,
    DistributedTiles tiles,
    @Nullable Function<Rank, RecorderOptions> recording,
    @Nullable Checkpoint checkpoint,
    LongConsumer watch) {

  sealed interface Ending {}

  /** The totals of this process's ranks, and how many columns came from the checkpoint. */
  record Finished(List<RunTotals> totals, int resumedColumns) implements Ending {}

  /** A pivot was not positive; {@code exact} if compression had dropped nothing before it. */
  record BadPivot(int position, boolean exact) implements Ending {}

  private record OnRank(@Nullable RunTotals totals, int brokeAt) {}

  Ending run() {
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
    return new BadPivot(position, tolerance == 0 || inWholeFirstTile);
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
              : rank.runtime().run(graph, body, recording.apply(rank)),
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

  /** Analyses a recorded run that has finished; collective. */
  RunReport report(SolverContext context, List<RunTotals> totals) {
    TileLayout layout = tiles.layout();
    Map<String, String> graph = new LinkedHashMap<>();
    graph.put("n", String.valueOf(layout.tiling().n()));
    graph.put("tile_size", String.valueOf(layout.tiling().tileSize()));
    graph.put("tolerance", String.valueOf(compression.tolerance()));
    graph.put("process_rows", String.valueOf(layout.processRows()));
    graph.put("process_columns", String.valueOf(layout.processColumns()));
    graph.put("lookahead", String.valueOf(layout.lookahead()));
    graph.put("coarse_first", String.valueOf(layout.coarseFirst()));
    if (context.settings().trace()) {
      graph.put(TileRanks.KEY, TileTotals.tileRanks(tiles));
    }
    return RunReport.gather(context, totals, rank -> tiles.store(rank).peakBytes(), graph);
  }
}
