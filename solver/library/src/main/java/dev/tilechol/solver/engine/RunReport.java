package dev.tilechol.solver.engine;

import dev.tilechol.dag.run.RunTotals;
import dev.tilechol.instrumentation.api.Analysis;
import dev.tilechol.instrumentation.recording.Recording;
import dev.tilechol.solver.api.RunStatistics;
import dev.tilechol.solver.api.Transport;
import dev.tilechol.solver.flat.TileLayout;
import dev.tilechol.solver.flat.TileRanks;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.solver.report.Bottlenecks;
import dev.tilechol.solver.solve.DistributedTiles;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.simd.Simd;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What the ranks measured of a factorization, put together in every process. */
record RunReport(RunStatistics statistics, Analysis analysis) {
  static RunReport gather(
      DistributedTiles tiles, List<RunTotals> totals, Settings settings, double tolerance) {
    Ranks ranks = tiles.ranks();
    List<Recording> recordings = recordings(ranks, totals);
    Matrix bytes =
        ranks.sum(
            ranks.count(),
            2,
            (rank, own) -> {
              RunTotals run = totals.get(rank.localIndex());
              own.set(rank.index(), 0, (double) run.bytesSent());
              own.set(
                  rank.index(),
                  1,
                  (double) (tiles.store(rank).peakBytes() + run.peakReceivedBytes()));
            });
    Analysis analysis = Bottlenecks.analyse(recordings, metadata(tiles, settings, tolerance));
    var statistics =
        new RunStatistics(
            analysis.seconds(),
            Simd.bits(),
            ranks.options().workers(),
            ranks.count(),
            Transport.valueOf(ranks.transport().name()),
            recordings.stream().mapToLong(Recording::flops).sum(),
            IntStream.range(0, ranks.count()).mapToLong(rank -> (long) bytes.get(rank, 0)).sum(),
            IntStream.range(0, ranks.count()).mapToObj(rank -> (long) bytes.get(rank, 1)).toList());
    return new RunReport(statistics, analysis);
  }

  private static List<Recording> recordings(Ranks ranks, List<RunTotals> totals) {
    if (!ranks.spansProcesses()) {
      return totals.stream().map(RunTotals::recording).toList();
    }
    byte[] own = totals.getFirst().recording().toBytes();
    return ranks.each(rank -> rank.peers().allGather(own)).getFirst().stream()
        .map(Recording::fromBytes)
        .toList();
  }

  /** What a trace needs for the graph to be built again. */
  private static Map<String, String> metadata(
      DistributedTiles tiles, Settings settings, double tolerance) {
    TileLayout layout = tiles.layout();
    Map<String, String> metadata = new LinkedHashMap<>();
    metadata.put("n", String.valueOf(layout.tiling().n()));
    metadata.put("tile_size", String.valueOf(layout.tiling().tileSize()));
    metadata.put("tolerance", String.valueOf(tolerance));
    metadata.put("process_rows", String.valueOf(layout.processRows()));
    metadata.put("process_columns", String.valueOf(layout.processColumns()));
    metadata.put("lookahead", String.valueOf(layout.lookahead()));
    metadata.put("coarse_first", String.valueOf(layout.coarseFirst()));
    metadata.put("multicast", settings.multicast().name());
    metadata.put("methods", settings.switches().text());
    metadata.put("transport", tiles.ranks().transport().label());
    metadata.put("perturb", String.join(",", settings.perturbations()));
    if (settings.trace()) {
      metadata.put(TileRanks.KEY, TileTotals.tileRanks(tiles));
    }
    return metadata;
  }
}
