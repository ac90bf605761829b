package dev.tilechol.lab.replay;

import dev.tilechol.dag.graph.TaskClasses;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.dag.schedule.TaskCost;
import dev.tilechol.instrumentation.diagnosis.Oversubscription;
import dev.tilechol.instrumentation.recording.Counter;
import dev.tilechol.instrumentation.recording.Log;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.instrumentation.recording.Recording;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/**
 * What each task of a traced run would cost on a core of its own.
 *
 * <p>That is its processor time, since its time on the wall includes any wait for a core. Where
 * each worker had a core, the rest of the wall time went to pauses that any run would have, and it
 * is spread over all tasks.
 */
final class TracedCosts<T> {
  private final Map<T, TaskCost> costs = new HashMap<>();
  private final double stretch;
  private final double hostCores;

  /** The compilers' time, where they had a core that the workers left free. */
  private final double hiddenCompileNanos;

  /**
   * Reads the costs.
   *
   * @throws IllegalArgumentException unless the run's tasks are those of the graph
   */
  TracedCosts(RecordedRun run, TaskGraph<T> graph) {
    TaskClasses<T> classes = TaskClasses.of(graph.taskType());
    if (Collections.indexOfSubList(run.taskClasses(), classes.names()) != 0) {
      throw new IllegalArgumentException("its task classes are not those of this version");
    }
    long wallNanos = 0;
    for (Recording recording : run.recordings()) {
      for (Log.Task entry : recording.log().tasks()) {
        TaskCost cost = TaskCost.fromNotes(entry.notes(), entry.flops());
        costs.put(classes.task(entry.taskClass(), entry.indices()), cost);
        wallNanos += entry.notes().getOrDefault(TaskCost.WALL_NOTE, cost.workNanos());
      }
    }
    boolean sharedCores = Oversubscription.sharesCores(run);
    stretch = sharedCores ? 1 : (double) wallNanos / (double) Math.max(1, workNanos());
    costs.replaceAll((_, cost) -> cost.slowed(stretch));
    hostCores = run.recordings().stream().mapToDouble(Recording::cores).sum();
    boolean spareCore = hostCores >= run.workers() + 1;
    hiddenCompileNanos =
        spareCore ? run.recordings().getFirst().series().total(Counter.COMPILE.index()) : 0;
    long[] tasks = {0};
    graph.tasks(
        task -> {
          tasks[0]++;
          of(task);
        });
    if (tasks[0] != costs.size()) {
      throw new IllegalArgumentException("it has tasks that this version would not run");
    }
  }

  /** The costs over the tasks' processor time. */
  double stretch() {
    return stretch;
  }

  /**
   * How many times as long tasks take on so many workers. If those just fill the traced machine,
   * the run is taken to be there, and the compilers then take their time from the workers.
   */
  double crowding(int workers) {
    boolean fills = Math.abs(workers - hostCores) < 0.5;
    return fills ? 1 + hiddenCompileNanos / (double) Math.max(1, workNanos()) : 1;
  }

  TaskCost of(T task) {
    TaskCost cost = costs.get(task);
    if (cost == null) {
      throw new IllegalArgumentException("it lacks the task " + task);
    }
    return cost;
  }

  /** The time of all tasks on one worker. */
  long workNanos() {
    return costs.values().stream().mapToLong(TaskCost::workNanos).sum();
  }
}
