package dev.tilechol.dag.graph;

/** Receives the edges at one end of a task. */
@FunctionalInterface
public interface Edges<T> {
  /** States an edge that carries {@code flow} between the task at hand and {@code other}. */
  void add(T other, Flow<?> flow);
}
