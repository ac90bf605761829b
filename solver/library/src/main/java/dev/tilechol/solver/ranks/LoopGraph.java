package dev.tilechol.solver.ranks;

import dev.tilechol.dag.graph.Edges;
import dev.tilechol.dag.graph.Flow;
import dev.tilechol.dag.graph.TaskGraph;
import java.util.List;
import java.util.function.Consumer;

/** The same number of independent steps on each rank. */
public record LoopGraph(int ranks, int steps) implements TaskGraph<LoopGraph.Task> {
  public sealed interface Task {
    int processRank();

    int index();

    record Step(int processRank, int index) implements Task {}
  }

  @Override
  public Class<Task> taskType() {
    return Task.class;
  }

  @Override
  public List<Flow<?>> flows() {
    return List.of();
  }

  @Override
  public void tasks(Consumer<Task> each) {
    for (int processRank = 0; processRank < ranks; processRank++) {
      for (int index = 0; index < steps; index++) {
        each.accept(new Task.Step(processRank, index));
      }
    }
  }

  @Override
  public int owner(Task task) {
    return task.processRank();
  }

  @Override
  public long priority(Task task) {
    return task.index();
  }

  @Override
  public void inputs(Task task, Edges<Task> from) {}

  @Override
  public void outputs(Task task, Edges<Task> to) {}
}
