package dev.tilechol.dag.run;

import dev.tilechol.dag.graph.TaskBody;
import dev.tilechol.dag.schedule.PendingTask;
import dev.tilechol.dag.schedule.Scheduler;
import java.util.function.ToDoubleFunction;

/** One thread's part in one run: it takes tasks until the run stops. */
final class Worker<T> implements Runnable {
  /**
   * What the workers of a run have in common.
   *
   * @param slowdown how many times as long as its body each task is to take
   */
  record Context<T>(
      SchedulerMonitor<T> monitor,
      SchedulerParts<T> parts,
      TaskBody<T> body,
      ToDoubleFunction<T> slowdown) {}

  private final Context<T> context;
  private final SchedulerMonitor<T> monitor;
  private final int index;

  Worker(Context<T> context, int index) {
    this.context = context;
    this.index = index;
    monitor = context.monitor();
  }

  @Override
  public void run() {
    if (!monitor.enter()) {
      return;
    }
    try {
      PendingTask<T> task = monitor.next(index, null);
      while (task != null) {
        task = monitor.next(index, execute(task));
      }
    } catch (Throwable failure) {
      monitor.stop(failure);
    } finally {
      monitor.leave();
    }
  }

  private Scheduler.Completion<T> execute(PendingTask<T> pending) throws InterruptedException {
    double slowdown = context.slowdown().applyAsDouble(pending.task());
    long start = slowdown > 1 ? System.nanoTime() : 0;
    var running = new RunningTask<>(context, pending, index);
    context.body().run(pending.task(), running);
    running.end();
    if (slowdown > 1) {
      monitor.await(Math.round((slowdown - 1) * (double) (System.nanoTime() - start)), false);
    }
    return context.parts().scheduler().complete(pending, index, running.outputs(), running.flops());
  }
}
