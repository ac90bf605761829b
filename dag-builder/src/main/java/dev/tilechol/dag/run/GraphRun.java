package dev.tilechol.dag.run;

import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.dag.graph.TaskBody;
import dev.tilechol.dag.graph.TaskClasses;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.dag.perturb.Perturbation;
import dev.tilechol.dag.remote.Message;
import dev.tilechol.dag.schedule.Scheduler;
import dev.tilechol.instrumentation.recording.RecorderOptions;
import dev.tilechol.instrumentation.time.Clock;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** One run on one rank, as the calling thread sees it: start it, watch it, and end it. */
final class GraphRun<T> {
  /** How often a rank with tasks left looks whether it is idle, and may be so for ever. */
  private static final long WATCH_NANOS = 200_000_000;

  private final TaskGraph<T> graph;
  private final Endpoint endpoint;
  private final RuntimeOptions options;
  private final SchedulerMonitor<T> monitor = new SchedulerMonitor<>();
  private final ProtocolDriver<T> protocol;
  private boolean reportedDone;

  GraphRun(TaskGraph<T> graph, Endpoint endpoint, RuntimeOptions options) {
    this.graph = graph;
    this.endpoint = endpoint;
    this.options = options;
    protocol = new ProtocolDriver<>(graph, endpoint, options, monitor);
  }

  RunTotals run(TaskBody<T> body, Executor threads, Clock clock, RecorderOptions recording)
      throws InterruptedException {
    SchedulerParts<T> parts = prepare(clock, recording);
    // Even a run that has failed opens its channel: ranks pair their channels by counting them.
    protocol.open();
    boolean interrupted = false;
    try {
      if (parts != null) {
        startWorkers(parts, body, threads);
        watch();
      }
    } catch (InterruptedException | RuntimeException | Error e) {
      interrupted = e instanceof InterruptedException;
      monitor.stop(e);
    }
    Throwable failure = monitor.clear();
    if (failure != null) {
      // Its values become garbage, which makes room to report even a lack of memory.
      parts = null;
    }
    protocol.close(failure);
    if (interrupted && !(failure instanceof InterruptedException)) {
      Thread.currentThread().interrupt();
    }
    if (parts == null) {
      throw rethrown(failure);
    }
    return RunTotals.of(parts.scheduler(), protocol.bytesSent());
  }

  private @Nullable SchedulerParts<T> prepare(Clock clock, RecorderOptions recording) {
    try {
      var parts =
          SchedulerParts.of(
              graph,
              options,
              endpoint.rank(),
              endpoint.size(),
              endpoint::sharesWindowWith,
              clock,
              recording);
      monitor.begin(parts, endpoint.size() == 1, protocol::wake, protocol::allowDelay);
      return parts;
    } catch (RuntimeException | Error e) {
      monitor.stop(e);
      return null;
    }
  }

  private void startWorkers(SchedulerParts<T> parts, TaskBody<T> body, Executor threads)
      throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    var context = new Worker.Context<>(monitor, parts, body, this::slowdown);
    for (int index = 0; index < options.workers(); index++) {
      threads.execute(new Worker<>(context, index));
    }
  }

  private double slowdown(T task) {
    Perturbation faults = options.perturbation();
    if (faults.specs().isEmpty()) {
      return 1;
    }
    String taskClass = TaskClasses.of(graph.taskType()).nameOf(task);
    return faults.slowdown(endpoint.rank(), taskClass, graph.stage(task));
  }

  /** Reports at once when this rank is done, and now and then while it is idle. */
  private void watch() throws InterruptedException {
    long reportedSteps = -1;
    while (!monitor.isStopped()) {
      monitor.await(WATCH_NANOS, !reportedDone);
      Message.Idle<T> idle = monitor.read(this::reportIfIdle);
      if (idle != null && idle.sequence() != reportedSteps) {
        reportedSteps = idle.sequence();
        protocol.report(idle);
      }
    }
  }

  private Message.@Nullable Idle<T> reportIfIdle(Scheduler<T> scheduler) {
    reportedDone = scheduler.isDone();
    return scheduler.isIdle() ? scheduler.report() : null;
  }

  private static RuntimeException rethrown(@Nullable Throwable failure)
      throws InterruptedException {
    if (failure instanceof InterruptedException interrupt) {
      throw interrupt;
    }
    if (failure instanceof Error error) {
      throw error;
    }
    return failure instanceof RuntimeException unchecked
        ? unchecked
        : new UndeclaredThrowableException(failure);
  }
}
