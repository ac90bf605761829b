package dev.tilechol.dag.moldable;

import dev.tilechol.dag.graph.TaskContext;
import dev.tilechol.dag.schedule.PendingTask;
import dev.tilechol.dag.schedule.SpeedUps;
import dev.tilechol.dag.tracing.CostMeter;
import org.jspecify.annotations.Nullable;

/** Cuts the steps of one running task into parts; see {@link TaskContext#split}. */
public final class TaskSplitter<T> {
  /** A traced task is cut as for this many workers at least, so that a replay can use them. */
  private static final int TRACED_WORKERS = 16;

  /** With a few parts to spare, a helper that comes late still finds a fair share. */
  private static final int LEAST_SHARED_PARTS = 4;

  private final SplitRunner<T> runner;
  private final PendingTask<T> pending;
  private final int worker;
  private final @Nullable CostMeter meter;
  private boolean splitting;

  /**
   * @param meter null unless the run is traced
   */
  public TaskSplitter(
      SplitRunner<T> runner, PendingTask<T> pending, int worker, @Nullable CostMeter meter) {
    this.runner = runner;
    this.pending = pending;
    this.worker = worker;
    this.meter = meter;
  }

  public int partsFor(long flops, int most) {
    int allotted = runner.allot(flops);
    int parts = allotted == 1 ? 1 : Math.max(allotted, LEAST_SHARED_PARTS);
    if (meter != null) {
      parts = Math.max(parts, SpeedUps.UNMEASURED.allot(flops, TRACED_WORKERS));
    }
    return Math.min(parts, most);
  }

  public void split(int parts, long flops, TaskContext.Part part) {
    if (splitting) {
      throw new IllegalStateException("a part of " + pending.task() + " splits again");
    }
    splitting = true;
    try {
      boolean several = parts > 1;
      TaskContext.Part timed = meter != null && several ? meter.splitStarted(parts, part) : part;
      int allotted = Math.min(parts, runner.allot(flops));
      runner.run(new Split<>(pending, parts, allotted, timed), allotted > 1, worker);
      if (meter != null && several) {
        meter.splitEnded();
      }
    } finally {
      splitting = false;
    }
  }
}
