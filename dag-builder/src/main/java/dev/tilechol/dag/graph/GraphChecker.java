package dev.tilechol.dag.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/** Proves that an instance of a graph can run, by storing all of it: for small instances. */
public final class GraphChecker<T> {
  private record Edge<T>(T producer, Flow<?> flow, T consumer) {
    @Override
    public String toString() {
      return producer + " -" + flow.name() + "-> " + consumer;
    }
  }

  private final TaskGraph<T> graph;
  private final Flows flows;
  private final Set<T> tasks = new LinkedHashSet<>();

  private GraphChecker(TaskGraph<T> graph) {
    this.graph = graph;
    flows = new Flows(graph);
  }

  /**
   * Checks that each task is listed once and has an owner among the ranks, that each edge is stated
   * once from each end, and that there is no cycle.
   *
   * @throws IllegalArgumentException naming the first fault found
   */
  public static <T> void check(TaskGraph<T> graph, int ranks) {
    var checker = new GraphChecker<>(graph);
    checker.checkTasks(ranks);
    checker.checkAcyclic(checker.agreedEdges());
  }

  private void checkTasks(int ranks) {
    TaskClasses.of(graph.taskType());
    graph.tasks(
        task -> {
          require(tasks.add(task), task, "is listed twice");
          int owner = graph.owner(task);
          require(owner >= 0 && owner < ranks, task, "has the owner " + owner + " of " + ranks);
          double stage = graph.stage(task);
          require(stage >= 0 && stage <= 1, task, "has a stage outside 0 to 1");
        });
  }

  private Set<Edge<T>> agreedEdges() {
    Set<Edge<T>> sent = new LinkedHashSet<>();
    Set<Edge<T>> awaited = new LinkedHashSet<>();
    for (T task : tasks) {
      graph.outputs(task, (consumer, flow) -> add(sent, new Edge<>(task, flow, consumer)));
      int before = awaited.size();
      graph.inputs(task, (producer, flow) -> add(awaited, new Edge<>(producer, flow, task)));
      require(graph.inputCount(task) == awaited.size() - before, task, "miscounts its inputs");
    }
    for (Edge<T> edge : sent) {
      require(awaited.contains(edge), edge, "is an output, but not an input");
    }
    for (Edge<T> edge : awaited) {
      require(sent.contains(edge), edge, "is an input, but not an output");
    }
    return sent;
  }

  private void add(Set<Edge<T>> edges, Edge<T> edge) {
    require(tasks.contains(edge.producer()), edge, "starts at a task that is not listed");
    require(tasks.contains(edge.consumer()), edge, "ends at a task that is not listed");
    require(flows.contains(edge.flow()), edge, "carries a flow that is not listed");
    require(edges.add(edge), edge, "is stated twice");
  }

  /** Removes tasks without inputs until none is left; what remains lies on or after a cycle. */
  private void checkAcyclic(Set<Edge<T>> edges) {
    Map<T, Integer> missing = new LinkedHashMap<>();
    Map<T, List<T>> consumers = new HashMap<>();
    for (Edge<T> edge : edges) {
      missing.merge(edge.consumer(), 1, Integer::sum);
      consumers.computeIfAbsent(edge.producer(), _ -> new ArrayList<>()).add(edge.consumer());
    }
    Queue<T> free = new ArrayDeque<>(tasks);
    free.removeIf(missing::containsKey);
    while (!free.isEmpty()) {
      for (T consumer : consumers.getOrDefault(free.remove(), List.of())) {
        if (missing.merge(consumer, -1, Integer::sum) == 0) {
          missing.remove(consumer);
          free.add(consumer);
        }
      }
    }
    if (!missing.isEmpty()) {
      throw new IllegalArgumentException(onCycle(missing.keySet(), edges) + " lies on a cycle");
    }
  }

  /** Each blocked task has a blocked producer, so a walk back through them must repeat. */
  private T onCycle(Set<T> blocked, Set<Edge<T>> edges) {
    Map<T, T> producers = new HashMap<>();
    for (Edge<T> edge : edges) {
      if (blocked.contains(edge.producer())) {
        producers.put(edge.consumer(), edge.producer());
      }
    }
    T task = blocked.iterator().next();
    for (T back = producers.remove(task); back != null; back = producers.remove(task)) {
      task = back;
    }
    return task;
  }

  private static void require(boolean holds, Object subject, String fault) {
    if (!holds) {
      throw new IllegalArgumentException(subject + " " + fault);
    }
  }
}
