package dev.tilechol.dag.virtual;

import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.dag.run.RunTotals;
import dev.tilechol.dag.run.SchedulerParts;
import dev.tilechol.dag.schedule.TaskCost;
import dev.tilechol.instrumentation.recording.RecorderOptions;
import dev.tilechol.instrumentation.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** One run of a graph on a virtual clock, in the calling thread. It always comes out the same. */
public final class VirtualRun<T> {
  private final TaskGraph<T> graph;
  private final Machine machine;
  private final PieceModel<T> pieces;
  private final VirtualClock clock = new VirtualClock();

  public VirtualRun(TaskGraph<T> graph, Machine machine, PieceModel<T> pieces) {
    this.pieces = pieces;
    this.graph = graph;
    this.machine = machine;
  }

  /** The simulated time. */
  public Clock clock() {
    return clock;
  }

  /**
   * Runs the graph, and returns what each rank did.
   *
   * @param costs called once for each task, at its start
   * @throws IllegalStateException if the graph can never finish
   */
  public List<RunTotals> run(Function<T, TaskCost> costs, RecorderOptions recording) {
    List<VirtualRank<T>> ranks = new ArrayList<>();
    var world = new VirtualRank.World<>(graph, machine, clock, costs, pieces, ranks);
    for (int rank = 0; rank < machine.ranks(); rank++) {
      var parts =
          SchedulerParts.of(
              graph, machine.options(), rank, machine.ranks(), _ -> false, clock, recording);
      ranks.add(new VirtualRank<>(world, rank, parts));
    }
    ranks.forEach(VirtualRank::dispatch);
    clock.drain();
    return ranks.stream().map(VirtualRank::finish).toList();
  }
}
