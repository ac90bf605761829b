package dev.tilechol.solver.nested;

import dev.tilechol.dag.graph.Flow;
import dev.tilechol.dag.graph.TaskBody;
import dev.tilechol.dag.graph.TaskContext;
import dev.tilechol.solver.nested.NestedTask.Eliminate;
import dev.tilechol.solver.nested.NestedTask.Merge;

/** Hands on what a checkpoint holds in place of a task's work, and gives it all new values. */
record CheckpointedBody(TaskBody<NestedTask> work, EpochFiles files)
    implements TaskBody<NestedTask> {
  private static final int[] NONE = {};

  /** These stand for the values that only restored tasks would read. */
  private static final MergedTile NO_TILE = new MergedTile(TileValue.RECEIVED, NONE, 0, NONE);

  private static final EliminatedTile NO_SKELETON =
      new EliminatedTile(TileValue.RECEIVED, NONE, NONE, 0, NONE, 0, new int[] {0});

  @Override
  public void run(NestedTask task, TaskContext<NestedTask> context) {
    if (!files.isRestored(task)) {
      work.run(task, new Saving(task, context, files));
      return;
    }
    TileValue saved = files.take(task);
    switch (task) {
      case Merge _ ->
          context.output(NestedGraph.MERGED, saved instanceof MergedTile tile ? tile : NO_TILE);
      case Eliminate _ ->
          context.output(
              NestedGraph.ELIMINATED, saved instanceof EliminatedTile tile ? tile : NO_SKELETON);
    }
  }

  /** A task gives its value last, when its column is in the factor. */
  private record Saving(NestedTask task, TaskContext<NestedTask> runtime, EpochFiles files)
      implements TaskContext<NestedTask> {
    @Override
    public <V> void output(Flow<V> flow, V value) {
      runtime.output(flow, value);
      files.finished(task, (TileValue) value);
    }

    @Override
    public <V> V input(NestedTask producer, Flow<V> flow) {
      return runtime.input(producer, flow);
    }

    @Override
    public void outputEarly(NestedTask producer, Flow<?> flow, Object piece, long valueBytes) {
      runtime.outputEarly(producer, flow, piece, valueBytes);
    }

    @Override
    public int worker() {
      return runtime.worker();
    }

    @Override
    public int partsFor(long flops, int most) {
      return runtime.partsFor(flops, most);
    }

    @Override
    public void split(int parts, long flops, Part part) {
      runtime.split(parts, flops, part);
    }

    @Override
    public void addFlops(long flops) {
      runtime.addFlops(flops);
    }
  }
}
