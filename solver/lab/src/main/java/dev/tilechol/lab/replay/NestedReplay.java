package dev.tilechol.lab.replay;

import dev.tilechol.dag.schedule.TaskCost;
import dev.tilechol.dag.virtual.PieceModel;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.solver.nested.NestedGraph;
import dev.tilechol.solver.nested.NestedTask;
import java.util.List;
import java.util.function.Function;

/** A nested factorization has the same tasks on any number of ranks. */
record NestedReplay(NestedGraph graph, int ranks) implements ReplayedGraph<NestedTask> {
  static NestedReplay of(RecordedRun run) {
    String nearTiles = TraceSettings.text(run, NestedGraph.TRACE_KEY);
    return new NestedReplay(NestedGraph.traced(nearTiles, run.ranks()), run.ranks());
  }

  @Override
  public PieceModel<NestedTask> pieces(Function<NestedTask, TaskCost> costs) {
    return (_, _, _) -> 1;
  }

  @Override
  public List<String> settings() {
    return List.of("the nested factorization");
  }

  @Override
  public NestedReplay with(SetupChanges changes) {
    if (changes.processGrid() != null || changes.lookahead() != null) {
      throw BadInputException.inParameter(
          changes.processGrid() != null ? "processGrid" : "lookahead",
          "has a meaning only for the flat factorization, but the trace is of the nested one");
    }
    int wanted = changes.ranksOr(ranks);
    return new NestedReplay(graph.on(wanted), wanted);
  }
}
