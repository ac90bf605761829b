package dev.tilechol.instrumentation.recording;

import java.util.List;
import java.util.Map;

/** Every task and transfer of one rank, for a trace; empty if none was asked for. */
public record Log(List<Task> tasks, List<Part> parts, List<Arrival> transfers) {
  /**
   * A task that ran.
   *
   * @param id unique in the run
   * @param producers the ids of the tasks that it waited for
   * @param notes figures that the runtime added
   */
  @SuppressWarnings("ArrayRecordComponent") // A trace has millions of edges; none is changed.
  public record Task(
      long id,
      int taskClass,
      int[] indices,
      int worker,
      long readyNanos,
      long startNanos,
      long endNanos,
      long flops,
      long[] producers,
      Map<String, Long> notes) {}

  /** A piece of a task that another worker than the task's own ran. */
  public record Part(long task, int taskClass, int worker, long startNanos, long endNanos) {}

  /** A value that reached this rank. Each of the two times is on the clock of its own rank. */
  public record Arrival(long producer, int fromRank, long bytes, long sentNanos, long endNanos) {}
}
