package dev.tilechol.solver.nested;

import dev.tilechol.dag.graph.TaskContext;
import dev.tilechol.solver.nested.NestedTask.Merge;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values of one level that the running task reads, by tile. One worker's own. */
final class LevelInputs {
  private final @Nullable MergedTile[] merged;
  private final @Nullable EliminatedTile[] eliminated;
  private final List<NestedTask> producers = new ArrayList<>();

  LevelInputs(int leaves) {
    merged = new MergedTile[leaves];
    eliminated = new EliminatedTile[leaves];
  }

  void take(NestedTask producer, TaskContext<NestedTask> context) {
    producers.add(producer);
    if (producer instanceof Merge) {
      merged[producer.tile()] = context.input(producer, NestedGraph.MERGED);
    } else {
      eliminated[producer.tile()] = context.input(producer, NestedGraph.ELIMINATED);
    }
  }

  MergedTile merged(int t) {
    return Objects.requireNonNull(merged[t]);
  }

  EliminatedTile eliminated(int t) {
    return Objects.requireNonNull(eliminated[t]);
  }

  /** Ends the task's reading of them all. */
  void release() {
    for (NestedTask producer : producers) {
      int t = producer.tile();
      if (producer instanceof Merge) {
        merged(t).release();
        merged[t] = null;
      } else {
        eliminated(t).release();
        eliminated[t] = null;
      }
    }
    producers.clear();
  }
}
