package dev.tilechol.solver.factorization;

import dev.tilechol.dag.run.RunTotals;
import dev.tilechol.instrumentation.diagnosis.Diagnosis;
import dev.tilechol.instrumentation.recording.Recording;
import dev.tilechol.solver.api.RunStatistics;
import dev.tilechol.solver.api.Transport;
import dev.tilechol.solver.ranks.Rank;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.solver.report.Bottlenecks;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.simd.Simd;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** What the ranks measured of a factorization, put together in every process. */
public record RunReport(RunStatistics statistics, Diagnosis analysis) {
  /**
   * Gathers the report; collective.
   *
   * @param totals those of this process's ranks, in their order
   * @param peakBytes the most that a rank held of the factor, without what it received
   * @param graph what a trace needs for the graph to be built again
   */
  public static RunReport gather(
      SolverContext context,
      List<RunTotals> totals,
      ToLongFunction<Rank> peakBytes,
      Map<String, String> graph) {
    Ranks ranks = context.ranks();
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
                  (double) (peakBytes.applyAsLong(rank) + run.peakReceivedBytes()));
            });
    Map<String, String> metadata = new LinkedHashMap<>(graph);
    metadata.put("multicast", context.settings().multicast().name());
    metadata.put("methods", context.settings().switches().text());
    metadata.put("transport", ranks.transport().label());
    metadata.put("perturb", String.join(",", context.settings().perturbations()));
    Diagnosis analysis = Bottlenecks.analyse(recordings, metadata);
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
}
