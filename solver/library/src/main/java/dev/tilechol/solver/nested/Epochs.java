package dev.tilechol.solver.nested;

import dev.tilechol.solver.factorization.Fingerprint;
import dev.tilechol.solver.nested.NestedTask.Eliminate;
import dev.tilechol.solver.nested.NestedTask.Merge;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Cuts the nested graph across its wavefront. Each rank's leaves are dealt into equal runs, and any
 * other task joins the latest epoch of its inputs. So no task reads from a later epoch.
 */
final class Epochs {
  /** At this length, what later epochs read of one is about as large as its columns. */
  private static final int LEAVES = 8192;

  private static final int LEAST = 4;
  private static final int MOST = 64;

  private final NestedPlan plan;
  private final NestedGraph graph;
  private final int count;
  private final byte[] epochs;
  private final byte[] lastReadings;
  private final Fingerprint fingerprint = new Fingerprint();

  Epochs(NestedPlan plan) {
    this.plan = plan;
    graph = new NestedGraph(plan);
    int leaves = plan.level(0).tiles();
    int ranks = plan.owners().ranks();
    count = Math.clamp(leaves / ranks / LEAVES, LEAST, MOST);
    epochs = new byte[4 * leaves];
    lastReadings = new byte[epochs.length];
    int[] owned = new int[ranks];
    for (int t = 0; t < leaves; t++) {
      owned[graph.owner(new Merge(0, t))]++;
    }
    int[] seen = new int[ranks];
    for (int t = 0; t < leaves; t++) {
      var leaf = new Merge(0, t);
      int owner = graph.owner(leaf);
      epochs[index(leaf)] = (byte) ((long) count * seen[owner]++ / owned[owner]);
    }
    graph.tasks(this::follow);
  }

  /** The graph lists each task after its inputs. */
  private void follow(NestedTask task) {
    int own = index(task);
    graph.inputs(task, (producer, _) -> raise(epochs, own, of(producer)));
    graph.inputs(
        task,
        (producer, _) -> {
          raise(lastReadings, index(producer), epochs[own]);
          fingerprint.add(index(producer));
        });
    fingerprint.add(epochs[own]).add(graph.owner(task));
  }

  private static void raise(byte[] values, int index, int least) {
    values[index] = (byte) Math.max(values[index], least);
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
    return 2 * plan.level(task.level()).node(task.tile()) + (task instanceof Eliminate ? 1 : 0);
  }
}
