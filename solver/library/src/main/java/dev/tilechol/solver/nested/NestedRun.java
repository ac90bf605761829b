package dev.tilechol.solver.nested;

import dev.tilechol.dag.graph.TaskBody;
import dev.tilechol.dag.run.RunCancelledException;
import dev.tilechol.dag.run.RunTotals;
import dev.tilechol.solver.factorization.RunReport;
import dev.tilechol.solver.factorization.SolverContext;
import dev.tilechol.solver.ranks.Rank;
import dev.tilechol.solver.ranks.Ranks;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One run of the nested graph, whose outcome every rank agrees on. */
final class NestedRun {
  /** Ends a run early, on the rank that throws it and so on all. */
  static final class Stop extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The position of the pivot that was not positive, or {@link #TOO_COSTLY}. */
    private final int position;

    Stop(int position) {
      super(
          position == TOO_COSTLY
              ? "the skeletons grow too large"
              : "the pivot at position " + position + " is not positive");
      this.position = position;
    }
  }

  private record Ending(OptionalInt stop, int restoredEpochs) {}

  /** The position of a stop because the tiles hardly shrink. */
  static final int TOO_COSTLY = Integer.MAX_VALUE - 1;

  private final SolverContext context;
  private final NestedGraph graph;
  private final List<NestedFactor> factors;
  private final @Nullable RunTotals[] totals;
  private final long[] peakBytes;
  private final NestedCheckpoint.@Nullable Attempts checkpoint;

  NestedRun(SolverContext context, NestedPlan plan) {
    this(context, plan, null);
  }

  NestedRun(
      SolverContext context, NestedPlan plan, NestedCheckpoint.@Nullable Attempts checkpoint) {
    this.context = context;
    this.checkpoint = checkpoint;
    Ranks ranks = context.ranks();
    graph = new NestedGraph(plan);
    factors =
        IntStream.range(0, ranks.localCount())
            .mapToObj(local -> new NestedFactor(plan, ranks.firstIndex() + local))
            .toList();
    totals = new RunTotals[factors.size()];
    peakBytes = new long[factors.size()];
  }

  /** Returns the position at which the run stopped, if it did; collective. */
  OptionalInt run(double threshold, double fineness, boolean recorded, LongConsumer watch) {
    var process = new AtomicLong();
    List<Ending> endings =
        context
            .ranks()
            .each(
                rank ->
                    run(
                        rank,
                        threshold,
                        fineness,
                        recorded,
                        bytes -> watch.accept(process.addAndGet(bytes))));
    Ending ending = endings.getFirst();
    if (checkpoint != null && ending.restoredEpochs > 0 && ending.stop.isEmpty()) {
      context.warn(
          "resumed from the checkpoint, which held "
              + ending.restoredEpochs
              + " of "
              + checkpoint.epochCount()
              + " epochs; the timings cover only the rest.");
    }
    return ending.stop;
  }

  private Ending run(
      Rank rank, double threshold, double fineness, boolean recorded, LongConsumer watch)
      throws InterruptedException {
    NestedFactor factor = factors.get(rank.localIndex());
    var live = new AtomicLong();
    var peak = new AtomicLong();
    LongConsumer growth =
        bytes -> {
          peak.accumulateAndGet(live.addAndGet(bytes), Math::max);
          watch.accept(bytes);
        };
    EpochFiles files = checkpoint == null ? null : checkpoint.begin(rank, factor, threshold);
    int restored = files == null ? 0 : files.restore(rank);
    growth.accept(factor.bytes());
    var body = new NestedBody(graph, factor, threshold, fineness, rank, growth);
    OptionalInt stop =
        runGraph(rank, files == null ? body : new CheckpointedBody(body, files), recorded);
    if (stop.isEmpty()) {
      if (files != null) {
        files.removeFronts();
      }
      factor.fetchBorder(rank);
      peakBytes[rank.localIndex()] = Math.max(peak.get(), factor.bytes());
    }
    return new Ending(stop, restored);
  }

  private OptionalInt runGraph(Rank rank, TaskBody<NestedTask> body, boolean recorded)
      throws InterruptedException {
    double[] stops = new double[context.ranks().count()];
    try {
      totals[rank.localIndex()] =
          recorded
              ? rank.runtime().run(graph, body, context.recording(rank))
              : rank.runtime().run(graph, body);
      return OptionalInt.empty();
    } catch (Stop stop) {
      stops[rank.index()] = stop.position + 1;
    } catch (RunCancelledException _) {
      // If the other rank's failure was no stop, it ends the job, and with it this wait.
    }
    rank.peers().allReduce(stops);
    return Arrays.stream(stops).filter(stop -> stop > 0).mapToInt(stop -> (int) stop - 1).min();
  }

  /** The columns of this process's ranks. */
  List<NestedFactor> factors() {
    return factors;
  }

  /** The report of a recorded run that got through; collective. */
  RunReport report(double threshold) {
    NestedPlan plan = factors.getFirst().plan();
    Map<String, String> metadata = new LinkedHashMap<>();
    metadata.put("factorization", "nested");
    metadata.put("n", String.valueOf(plan.tree().size()));
    metadata.put("tile_size", String.valueOf(plan.tree().leafSize()));
    metadata.put("levels", String.valueOf(plan.levels().size()));
    metadata.put("tolerance", String.valueOf(threshold));
    if (context.settings().trace()) {
      metadata.put(NestedGraph.TRACE_KEY, NearLists.text(plan.near()));
    }
    return RunReport.gather(
        context,
        Arrays.stream(totals).map(Objects::requireNonNull).toList(),
        rank -> peakBytes[rank.localIndex()],
        metadata);
  }
}
