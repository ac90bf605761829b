package dev.tilechol.dag.run;

import dev.tilechol.dag.graph.TaskBody;
import dev.tilechol.dag.schedule.PendingTask;
import dev.tilechol.dag.schedule.RankRun;
import dev.tilechol.dag.schedule.Split;
import dev.tilechol.dag.schedule.Work;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** One thread's part in one run: it takes work until the run stops. */
final class Worker<T> implements Runnable {
  /**
   * What the workers of a run have in common.
   *
   * @param slowdown how many times as long as its body each task is to take
   */
  record Crew<T>(
      SchedulerMonitor<T> floor,
      RankRun<T> run,
      int size,
      TaskBody<T> body,
      ToDoubleFunction<T> slowdown) {}

  private final Crew<T> crew;
  private final SchedulerMonitor<T> floor;
  private final int index;

  Worker(Crew<T> crew, int index) {
    this.crew = crew;
    this.index = index;
    floor = crew.floor();
  }

  @Override
  public void run() {
    if (!floor.enter()) {
      return;
    }
    try {
      Work<T> work = floor.next(index, null, false);
      while (work != null) {
        work = floor.next(index, perform(work), work instanceof Split.Part<T>);
      }
    } catch (Throwable failure) {
      floor.stop(failure);
    } finally {
      floor.leave();
    }
  }

  private RankRun.@Nullable Completion<T> perform(Work<T> work) throws InterruptedException {
    if (work instanceof Split.Part<T> part) {
      help(part);
      return null;
    }
    return execute((PendingTask<T>) work);
  }

  private RankRun.Completion<T> execute(PendingTask<T> ticket) throws InterruptedException {
    double slowdown = crew.slowdown().applyAsDouble(ticket.task());
    long start = slowdown > 1 ? System.nanoTime() : 0;
    var context = new RunningTask<>(crew, ticket, index);
    crew.body().run(ticket.task(), context);
    context.end();
    if (slowdown > 1) {
      floor.await(Math.round((slowdown - 1) * (double) (System.nanoTime() - start)), false);
    }
    return crew.run().complete(ticket, index, context.outputs(), context.flops());
  }

  private void help(Split.Part<T> part) {
    try {
      part.split().body().run(part.index(), index);
    } catch (Throwable failure) {
      // Before the part counts as over, or its task would go on as if the part had succeeded.
      floor.stop(failure);
    } finally {
      floor.finish(part, index);
    }
  }
}
