package dev.tilechol.dag.schedule;

import dev.tilechol.dag.graph.Flows;
import dev.tilechol.dag.graph.TaskGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Who needs one value: tasks on this rank, and other ranks. */
public final class Consumers<T> {
  final List<T> local = new ArrayList<>();
  long localPriority = Long.MIN_VALUE;
  long remotePriority = Long.MIN_VALUE;

  /** The priority of each other rank's most urgent consumer. */
  private final NavigableMap<Integer, Long> otherRanks = new TreeMap<>();

  private int mostUrgentRank;

  /** The consumers of each of a task's flows, by the flow's number, as seen from a rank. */
  public static <T> List<Consumers<T>> of(TaskGraph<T> graph, Flows flows, T producer, int rank) {
    List<Consumers<T>> byFlow = new ArrayList<>(flows.count());
    for (int flow = 0; flow < flows.count(); flow++) {
      byFlow.add(new Consumers<>());
    }
    graph.outputs(
        producer,
        (task, flow) ->
            byFlow
                .get(flows.numberOf(flow))
                .add(task, graph.owner(task), rank, graph.priority(task)));
    return byFlow;
  }

  private void add(T task, int owner, int rank, long priority) {
    if (owner == rank) {
      local.add(task);
      localPriority = Math.max(localPriority, priority);
      return;
    }
    if (otherRanks.isEmpty() || priority > remotePriority) {
      remotePriority = priority;
      mostUrgentRank = owner;
    }
    otherRanks.merge(owner, priority, Math::max);
  }

  /** The priority of the most urgent consumer on this rank or on any of the given ones. */
  long priorityWith(List<Integer> ranks) {
    long priority = localPriority;
    for (int rank : ranks) {
      priority = Math.max(priority, otherRanks.getOrDefault(rank, priority));
    }
    return priority;
  }

  /** The priority of the most urgent consumer on another rank. */
  public long remotePriority() {
    return remotePriority;
  }

  boolean isEmpty() {
    return local.isEmpty() && otherRanks.isEmpty();
  }

  /**
   * The other ranks in the order of a multicast: that of the most urgent consumer, then the rest
   * round from the root, so that the trees of different roots load different ranks.
   */
  public List<Integer> ranksFrom(int root) {
    if (otherRanks.isEmpty()) {
      return List.of();
    }
    List<Integer> ranks = new ArrayList<>(otherRanks.tailMap(root).keySet());
    ranks.addAll(otherRanks.headMap(root).keySet());
    ranks.remove(Integer.valueOf(mostUrgentRank));
    ranks.addFirst(mostUrgentRank);
    return ranks;
  }
}
