package dev.tilechol.dag.run;

import dev.tilechol.dag.graph.TaskBody;
import dev.tilechol.dag.schedule.PendingTask;
import dev.tilechol.dag.schedule.RankRun;
import java.util.function.ToDoubleFunction;

/** One thread's part in one run: it takes tasks until the run stops. */
final class Worker<T> implements Runnable {
  /**
   * What the workers of a run have in common.
   *
   * @param slowdown how many times as long as its body each task is to take
   */
  record Context<T>(
      SchedulerMonitor<T> floor,
      SchedulerParts<T> parts,
      TaskBody<T> body,
      ToDoubleFunction<T> slowdown) {}

  private final Context<T> context;
  private final SchedulerMonitor<T> floor;
  private final int index;

  Worker(Context<T> context, int index) {
    this.context = context;
    this.index = index;
    floor = context.floor();
  }

  @Override
  public void run() {
    if (!floor.enter()) {
      return;
    }
    try {
      PendingTask<T> task = floor.next(index, null);
      while (task != null) {
        task = floor.next(index, execute(task));
      }
    } catch (Throwable failure) {
      floor.stop(failure);
    } finally {
      floor.leave();
    }
  }

  private RankRun.Completion<T> execute(PendingTask<T> ticket) throws InterruptedException {
    double slowdown = context.slowdown().applyAsDouble(ticket.task());
    long start = slowdown > 1 ? System.nanoTime() : 0;
    var running = new RunningTask<>(context, ticket, index);
    context.body().run(ticket.task(), running);
    running.end();
    if (slowdown > 1) {
      floor.await(Math.round((slowdown - 1) * (double) (System.nanoTime() - start)), false);
    }
    return context.parts().scheduler().complete(ticket, index, running.outputs(), running.flops());
  }
}
