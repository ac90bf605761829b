package dev.tilechol.solver.nested;

import dev.tilechol.solver.factorization.Fingerprint;
import dev.tilechol.solver.nested.NestedTask.Eliminate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.Stream;

/**
 * Cuts the nested graph into parts of equal work, in about the order in which the ranks will run
 * it. No task reads from a later epoch.
 */
final class Epochs {
  /**
   * Each cut costs the disk a front, so an epoch must cover far more leaves than lie along that.
   */
  private static final int LEAVES = 8192;

  private static final int LEAST = 4;
  private static final int MOST = 64;

  /** How often, in a rehearsal of the run, each rank has its turn. */
  private static final int TURNS = 4096;

  private final NestedGraph graph;
  private final int leaves;
  private final int count;
  private final byte[] epochs;
  private final byte[] lastReadings;
  private final Fingerprint fingerprint = new Fingerprint();
  private double totalWork;

  Epochs(NestedGraph graph, int ranks) {
    this.graph = graph;
    leaves = 1 << (graph.levels() - 1);
    count = Math.clamp(leaves / ranks / LEAVES, LEAST, MOST);
    epochs = new byte[4 * leaves];
    lastReadings = new byte[epochs.length];
    rehearse(ranks);
  }

  /** The ranks take turns at their most urgent tasks, each for the same work. */
  private void rehearse(int ranks) {
    List<Queue<NestedTask>> ready =
        Stream.<Queue<NestedTask>>generate(
                () -> new PriorityQueue<>(Comparator.comparingLong(graph::priority).reversed()))
            .limit(ranks)
            .toList();
    int[] missing = new int[epochs.length];
    graph.tasks(
        task -> {
          totalWork += graph.weight(task);
          missing[index(task)] = graph.inputCount(task);
          if (missing[index(task)] == 0) {
            ready.get(graph.owner(task)).add(task);
          }
        });
    double[] credit = new double[ranks];
    double done = 0;
    while (!ready.stream().allMatch(Queue::isEmpty)) {
      for (int rank = 0; rank < ranks; rank++) {
        credit[rank] = Math.min(0, credit[rank]) + totalWork / ranks / TURNS;
        while (credit[rank] > 0 && !ready.get(rank).isEmpty()) {
          NestedTask task = ready.get(rank).remove();
          place(task, Math.min(count - 1, (int) (count * done / totalWork)));
          done += graph.weight(task);
          credit[rank] -= graph.weight(task);
          graph.outputs(
              task,
              (reader, _) -> {
                if (--missing[index(reader)] == 0) {
                  ready.get(graph.owner(reader)).add(reader);
                }
              });
        }
      }
    }
  }

  private void place(NestedTask task, int epoch) {
    epochs[index(task)] = (byte) epoch;
    fingerprint.add(index(task)).add(epoch).add(graph.owner(task));
    graph.inputs(
        task,
        (producer, _) -> {
          lastReadings[index(producer)] = (byte) epoch;
          fingerprint.add(index(producer));
        });
  }

  int count() {
    return count;
  }

  int of(NestedTask task) {
    return epochs[index(task)];
  }

  /** Whether a task of this epoch or a later one reads the producer's value. */
  boolean isReadFrom(int epoch, NestedTask producer) {
    return lastReadings[index(producer)] >= epoch;
  }

  /** One rank's tasks, by epoch. */
  List<List<NestedTask>> tasksOf(int processRank) {
    List<List<NestedTask>> tasks =
        Stream.<List<NestedTask>>generate(ArrayList::new).limit(count).toList();
    graph.tasks(
        task -> {
          if (graph.owner(task) == processRank) {
            tasks.get(of(task)).add(task);
          }
        });
    return tasks;
  }

  /** Covers the edges, the owners and the epochs of all tasks. */
  long fingerprint() {
    return fingerprint.value();
  }

  private int index(NestedTask task) {
    return 2 * ((leaves >> task.level()) + task.tile()) + (task instanceof Eliminate ? 1 : 0);
  }
}
