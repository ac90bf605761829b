package dev.tilechol.benchmarks.replay;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.Topic;
import dev.tilechol.comm.job.Job;
import dev.tilechol.comm.job.JobOptions;
import dev.tilechol.dag.graph.Edges;
import dev.tilechol.dag.graph.Flow;
import dev.tilechol.dag.graph.TaskBody;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.dag.run.RuntimeOptions;
import dev.tilechol.dag.run.TaskRuntime;
import dev.tilechol.dag.virtual.Overheads;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** What the runtime itself costs, beside what simulations assume. Needs two cores. */
public final class RuntimeCosts implements Topic {
  private static final int ROUNDS = 7;
  private static final long PART_NANOS = 300_000;

  private record Step(int index) {}

  private record Chain(int length) implements TaskGraph<Step> {
    @Override
    public Class<Step> taskType() {
      return Step.class;
    }

    @Override
    public List<Flow<?>> flows() {
      return List.of();
    }

    @Override
    public void tasks(Consumer<Step> each) {
      for (int index = 0; index < length; index++) {
        each.accept(new Step(index));
      }
    }

    @Override
    public int owner(Step task) {
      return 0;
    }

    @Override
    public long priority(Step task) {
      return 0;
    }

    @Override
    public void inputs(Step task, Edges<Step> from) {
      edge(task.index() - 1, from);
    }

    @Override
    public void outputs(Step task, Edges<Step> to) {
      edge(task.index() + 1, to);
    }

    private void edge(int other, Edges<Step> edges) {
      if (other >= 0 && other < length) {
        edges.add(new Step(other), Flow.ORDER);
      }
    }
  }

  @Override
  public void run(Bench bench) throws InterruptedException {
    Overheads assumed = Overheads.TYPICAL;
    try (Job job = Job.open(JobOptions.loopback(1));
        var runtime = new TaskRuntime(job.endpoints().getFirst(), RuntimeOptions.of(2))) {
      bench.atMost(
          "microseconds for an empty task, against replay's figure",
          micros(runtime, 1, 50_000, (_, _) -> {}),
          assumed.taskNanos() / 1e3);
      bench.figure(
          "microseconds for a run of one empty task", micros(runtime, 300, 1, (_, _) -> {}));
      bench.atMost(
          "microseconds that a split in two adds to its longest part, against replay's",
          micros(runtime, 1, 300, (_, context) -> context.split(2, (_, _) -> spin()))
              - PART_NANOS / 1e3,
          (assumed.shareNanos() + 2 * assumed.wakeNanos()) / 1e3);
    }
  }

  /** The median time for each task. */
  private static double micros(TaskRuntime runtime, int runs, int tasks, TaskBody<Step> body)
      throws InterruptedException {
    long[] nanos = new long[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      long start = System.nanoTime();
      for (int run = 0; run < runs; run++) {
        runtime.run(new Chain(tasks), body);
      }
      nanos[round] = System.nanoTime() - start;
    }
    Arrays.sort(nanos);
    return nanos[ROUNDS / 2] / 1e3 / runs / tasks;
  }

  private static void spin() {
    long start = System.nanoTime();
    while (System.nanoTime() - start < PART_NANOS) {
      Thread.onSpinWait();
    }
  }
}
