package dev.tilechol.solver.replay;

import dev.tilechol.dag.graph.TaskClasses;
import dev.tilechol.dag.schedule.TaskCost;
import dev.tilechol.instrumentation.recording.Log;
import dev.tilechol.instrumentation.recording.Recording;
import dev.tilechol.instrumentation.recording.Run;
import dev.tilechol.solver.cholesky.CholeskyGraph;
import dev.tilechol.solver.cholesky.CholeskyTask;
import dev.tilechol.solver.cholesky.Layout;
import java.util.HashMap;
import java.util.Map;

/**
 * What each task of a traced run would cost on a core of its own.
 *
 * <p>That is its processor time, since its time on the wall includes any wait for a core. Where
 * each worker had a core, the rest of the wall time went to pauses that any run would have, and it
 * is spread over all tasks.
 */
final class TracedCosts {
  private final Map<CholeskyTask, TaskCost> costs = new HashMap<>();
  private long cpuNanos;
  private long wallNanos;

  /**
   * Reads the costs.
   *
   * @throws IllegalArgumentException unless the run's tasks are those of the layout's graph
   */
  TracedCosts(Run run, Layout layout) {
    TaskClasses<CholeskyTask> classes = TaskClasses.of(CholeskyTask.class);
    if (!run.taskClasses().equals(classes.names())) {
      throw new IllegalArgumentException("its task classes are not those of this version");
    }
    for (Recording recording : run.recordings()) {
      for (Log.Task entry : recording.log().tasks()) {
        add(classes.task(entry.taskClass(), entry.indices()), entry);
      }
    }
    if (run.workers() <= run.cores() + 0.5 && cpuNanos > 0) {
      double pauses = (double) wallNanos / (double) cpuNanos;
      costs.replaceAll((_, cost) -> cost.slowed(pauses));
    }
    long[] tasks = {0};
    new CholeskyGraph(layout)
        .tasks(
            task -> {
              tasks[0]++;
              of(task);
            });
    if (tasks[0] != costs.size()) {
      throw new IllegalArgumentException("it has tasks that this version would not run");
    }
  }

  private void add(CholeskyTask task, Log.Task entry) {
    TaskCost cost = TaskCost.fromNotes(entry.notes(), entry.flops());
    long cpu = entry.notes().getOrDefault(TaskCost.CPU_NOTE, 0L);
    // A JVM with no processor clock, or a coarse one, notes 0.
    long spent = cpu == 0 ? cost.workNanos() : cpu;
    cpuNanos += spent;
    wallNanos += cost.workNanos();
    costs.put(task, cost.slowed((double) spent / (double) Math.max(1, cost.workNanos())));
  }

  TaskCost of(CholeskyTask task) {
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
