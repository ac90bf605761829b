package dev.tilechol.dag.run;

import dev.tilechol.comm.clock.RunClock;
import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.dag.graph.TaskBody;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.instrumentation.recording.RecorderOptions;
import dev.tilechol.instrumentation.time.Clock;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.ReentrantLock;

/**
 * One rank's workers, which run one graph after another. A run is collective: every rank makes the
 * same calls in the same order. A task's end happens before the start of its successors on the same
 * rank, and before the return of the run.
 *
 * <p>The first failure cancels the run on every rank. When a run throws, none of its bodies is
 * running on this rank any more, and the runtime can take the next graph.
 */
public final class TaskRuntime implements AutoCloseable {
  private final Endpoint endpoint;
  private final RuntimeOptions options;
  private final ExecutorService threads;
  private final RunClock clock;
  private final ReentrantLock turn = new ReentrantLock();

  public TaskRuntime(Endpoint endpoint, RuntimeOptions options) {
    this.endpoint = endpoint;
    this.options = options;
    String name = "tilechol-rank-" + endpoint.rank() + "-worker-";
    threads =
        Executors.newFixedThreadPool(
            options.workers(), Thread.ofPlatform().daemon().name(name, 0).factory());
    clock = new RunClock(endpoint, options.perturbation().clock(endpoint.rank(), Clock.SYSTEM));
  }

  public int rank() {
    return endpoint.rank();
  }

  public int ranks() {
    return endpoint.size();
  }

  public int workers() {
    return options.workers();
  }

  /**
   * Runs this rank's tasks of a graph, and returns when every rank has run its own. What a body
   * throws is thrown from here, on its own rank.
   *
   * @throws RunCancelledException if another rank has failed
   * @throws IllegalStateException if the graph can never finish
   * @throws dev.tilechol.comm.endpoint.JobFailure if the job has failed
   */
  public <T> RunTotals run(TaskGraph<T> graph, TaskBody<T> body) throws InterruptedException {
    takeTurn();
    try {
      // Multicasts can be timed only on clocks that have just been synchronized.
      RuntimeOptions untimed = options.withMethods(options.methods().withoutOnlineTrees());
      return execute(graph, body, untimed, RecorderOptions.PLAIN);
    } finally {
      turn.unlock();
    }
  }

  /**
   * As {@link #run(TaskGraph, TaskBody)}, for a run that is to be analysed: the ranks start at one
   * instant, and their clocks are synchronized before and after, which takes some milliseconds.
   */
  public <T> RunTotals run(TaskGraph<T> graph, TaskBody<T> body, RecorderOptions recording)
      throws InterruptedException {
    takeTurn();
    try {
      if (ranks() == 1) {
        return execute(graph, body, options, recording);
      }
      clock.startTogether();
      return execute(graph, body, options, recording).withClockError(clock.measureErrorNanos());
    } finally {
      turn.unlock();
    }
  }

  private void takeTurn() throws InterruptedException {
    if (threads.isShutdown()) {
      throw new IllegalStateException("the runtime is closed");
    }
    // An interrupt that is already pending must cancel the run, which the other ranks have entered.
    if (!turn.tryLock()) {
      turn.lockInterruptibly();
    }
  }

  private <T> RunTotals execute(
      TaskGraph<T> graph, TaskBody<T> body, RuntimeOptions settings, RecorderOptions recording)
      throws InterruptedException {
    return new GraphRun<>(graph, endpoint, settings).run(body, threads, clock, recording);
  }

  /** Ends the workers, once any run in progress is over. */
  @Override
  public void close() {
    threads.shutdown();
  }
}
