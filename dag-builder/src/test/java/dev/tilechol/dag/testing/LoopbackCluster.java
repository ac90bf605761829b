package dev.tilechol.dag.testing;

import dev.tilechol.comm.job.Job;
import dev.tilechol.comm.job.JobOptions;
import dev.tilechol.dag.graph.TaskBody;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.dag.run.RunTotals;
import dev.tilechol.dag.run.RuntimeOptions;
import dev.tilechol.dag.run.TaskRuntime;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Ranks in this process, each with its runtime and a thread to call it from. */
public final class LoopbackCluster implements AutoCloseable {
  /** What each rank does. */
  public interface Call {
    RunTotals on(TaskRuntime runtime) throws InterruptedException;
  }

  private final Job job;
  private final List<TaskRuntime> runtimes;
  private final ExecutorService callers =
      Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());

  public LoopbackCluster(int ranks, RuntimeOptions options) {
    this(Job.open(JobOptions.loopback(ranks)), options);
  }

  public LoopbackCluster(Job job, RuntimeOptions options) {
    this.job = job;
    runtimes = job.endpoints().stream().map(each -> new TaskRuntime(each, options)).toList();
  }

  public Job job() {
    return job;
  }

  /** Waits until every rank has returned or thrown. */
  public List<Future<RunTotals>> call(Call call) throws InterruptedException {
    return callers.invokeAll(
        runtimes.stream().<Callable<RunTotals>>map(runtime -> () -> call.on(runtime)).toList());
  }

  public <T> List<Future<RunTotals>> attempt(TaskGraph<T> graph, TaskBody<T> body)
      throws InterruptedException {
    return call(runtime -> runtime.run(graph, body));
  }

  /** Runs a graph that must not fail. */
  public <T> List<RunTotals> run(TaskGraph<T> graph, TaskBody<T> body) throws InterruptedException {
    return totals(attempt(graph, body));
  }

  public static List<RunTotals> totals(List<Future<RunTotals>> outcomes) {
    for (Future<RunTotals> outcome : outcomes) {
      if (outcome.state() == Future.State.FAILED) {
        throw new AssertionError("a rank failed", outcome.exceptionNow());
      }
    }
    return outcomes.stream().map(Future::resultNow).toList();
  }

  @Override
  public void close() {
    runtimes.forEach(TaskRuntime::close);
    callers.shutdown();
    job.close();
  }
}
