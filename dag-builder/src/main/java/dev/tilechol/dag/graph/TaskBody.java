package dev.tilechol.dag.graph;

/** The work of a graph's tasks on one rank. Called from many workers at once. */
@FunctionalInterface
public interface TaskBody<T> {
  void run(T task, TaskContext<T> context);
}
