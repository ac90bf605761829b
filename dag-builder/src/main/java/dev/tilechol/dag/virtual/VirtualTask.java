package dev.tilechol.dag.virtual;

import dev.tilechol.dag.graph.TaskClasses;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.dag.moldable.Split;
import dev.tilechol.dag.schedule.PendingTask;
import dev.tilechol.dag.schedule.Scheduler;
import dev.tilechol.dag.schedule.TaskCost;

/**
 * A running task, as events. Its serial time lies in equal stretches around equal splits. The first
 * part of each split is its longest, and the others share the rest.
 */
final class VirtualTask<T> {
  private final VirtualRank<T> rank;
  private final Scheduler<T> scheduler;
  private final VirtualClock clock;
  private final Overheads overheads;
  private final PendingTask<T> pending;
  private final int worker;
  private final TaskCost cost;
  private final VirtualOutputs<T> outputs;
  private final long startNanos;

  /** The splits that other workers can see: none on a rank with one worker. */
  private final int splits;

  private int splitsDone;
  private boolean joining;
  private long joinNanos;

  VirtualTask(VirtualRank<T> rank, PendingTask<T> pending, int worker) {
    this.rank = rank;
    this.pending = pending;
    this.worker = worker;
    scheduler = rank.scheduler;
    clock = rank.world.clock();
    overheads = rank.world.machine().overheads();
    cost = rank.world.costs().apply(pending.task());
    outputs = new VirtualOutputs<>(rank, pending.task());
    startNanos = clock.nanos();
    splits = rank.splits.allot(Long.MAX_VALUE) > 1 && cost.width() > 1 ? cost.splits() : 0;
  }

  /** Runs the next serial stretch, and then splits or ends. */
  void proceed() {
    long stretch = splits == 0 ? cost.workNanos() : cost.serialNanos() / (splits + 1L);
    outputs.advance(splitsDone / (splits + 1.0), (splitsDone + 1) / (splits + 1.0), stretch);
    clock.after(stretch, splitsDone < splits ? this::split : this::linger);
  }

  private void split() {
    var split = new Split<>(pending, cost.width(), cost.width(), (_, _) -> {});
    int first = split.claim();
    rank.splits.open(split);
    rank.dispatch();
    clock.after(overheads.shareNanos() + partNanos(first), () -> ownPartEnded(split));
  }

  private long partNanos(int index) {
    long longest = Math.min(cost.spanNanos(), cost.partNanos());
    return (index == 0 ? longest : (cost.partNanos() - longest) / (cost.width() - 1)) / splits;
  }

  private void ownPartEnded(Split<T> split) {
    int next = split.claim();
    if (next >= 0) {
      clock.after(partNanos(next), () -> ownPartEnded(split));
      return;
    }
    rank.splits.close(split);
    splitsDone++;
    joining = split.isHelped();
    if (joining) {
      joinNanos = clock.nanos();
      scheduler.recorder().joinStarted(worker);
    } else {
      proceed();
    }
  }

  /** Another worker runs a part. */
  void help(Split.Part<T> part, int helper) {
    clock.after(
        partNanos(part.index()),
        () -> {
          rank.splits.finish(part, helper);
          rank.partEnded(helper);
          if (joining && !part.split().isHelped()) {
            joining = false;
            boolean awake = clock.nanos() - joinNanos < Split.LINGER_NANOS;
            clock.after(overheads.startDelayNanos(awake), this::joined);
          }
        });
  }

  private void joined() {
    scheduler.recorder().joinFinished(worker);
    proceed();
  }

  /** Waits out any planted slowdown. */
  private void linger() {
    TaskGraph<T> graph = rank.world.graph();
    String taskClass = TaskClasses.of(graph.taskType()).nameOf(pending.task());
    double slowdown =
        rank.world
            .machine()
            .options()
            .perturbation()
            .slowdown(rank.rank, taskClass, graph.stage(pending.task()));
    clock.after(Math.round((slowdown - 1) * (double) (clock.nanos() - startNanos)), this::end);
  }

  private void end() {
    if (scheduler.recorder().tracing()) {
      cost.note(pending.record());
    }
    scheduler.finish(scheduler.complete(pending, worker, outputs.finish(cost), cost.flops()));
    rank.taskEnded(pending, worker);
  }
}
