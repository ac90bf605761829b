package dev.tilechol.dag.moldable;

import dev.tilechol.dag.graph.TaskContext;
import dev.tilechol.dag.schedule.PendingTask;
import dev.tilechol.instrumentation.arrivals.StepArrivals;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The parts into which a running task has divided one step of its work. */
public final class Split<T> {
  /** How long a worker stays awake for the end of a split, or after a part for the next split. */
  public static final long LINGER_NANOS = 200_000;

  /** A part that a worker other than the task's own has claimed. */
  public record Part<T>(Split<T> split, int index) {}

  private final PendingTask<T> pending;
  private final int parts;
  private final TaskContext.Part body;
  private final AtomicInteger unclaimed;
  private final int allotted;

  /** Changed under the driver's lock, after a part's writes; its task's worker may poll it. */
  final AtomicInteger helpers = new AtomicInteger();

  /** The record of who arrives when, from the time that the split is opened. */
  @Nullable StepArrivals step;

  boolean closed;

  /**
   * @param allotted the most workers that may run parts at once, the task's own included
   */
  public Split(PendingTask<T> pending, int parts, int allotted, TaskContext.Part body) {
    this.allotted = allotted;
    this.pending = pending;
    this.parts = parts;
    this.body = body;
    unclaimed = new AtomicInteger(parts);
  }

  public PendingTask<T> pending() {
    return pending;
  }

  TaskContext.Part body() {
    return body;
  }

  /** Takes the next part and returns its index, or -1 if none is left. Needs no lock. */
  public int claim() {
    int left = unclaimed.get() > 0 ? unclaimed.getAndDecrement() : 0;
    return left > 0 ? parts - left : -1;
  }

  /** How many more workers could take a part now. */
  int vacancies() {
    return Math.max(0, Math.min(unclaimed.get(), allotted - 1 - helpers.get()));
  }

  /** Whether other workers are still running parts. */
  public boolean isHelped() {
    return helpers.get() > 0;
  }
}
