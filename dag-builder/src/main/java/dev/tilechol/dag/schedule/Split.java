package dev.tilechol.dag.schedule;

import dev.tilechol.dag.graph.TaskContext;
import java.util.concurrent.atomic.AtomicInteger;

/** The parts into which a running task has divided one step of its work. */
public final class Split<T> {
  /** A part that a worker other than the task's own has claimed. */
  public record Part<T>(Split<T> split, int index) implements Work<T> {}

  private final Ticket<T> ticket;
  private final int parts;
  private final TaskContext.Part body;
  private final AtomicInteger unclaimed;
  int helpers;

  public Split(Ticket<T> ticket, int parts, TaskContext.Part body) {
    this.ticket = ticket;
    this.parts = parts;
    this.body = body;
    unclaimed = new AtomicInteger(parts);
  }

  public Ticket<T> ticket() {
    return ticket;
  }

  public TaskContext.Part body() {
    return body;
  }

  /** Takes the next part and returns its index, or -1 if none is left. Needs no lock. */
  public int claim() {
    int left = unclaimed.get() > 0 ? unclaimed.getAndDecrement() : 0;
    return left > 0 ? parts - left : -1;
  }

  int unclaimed() {
    return Math.max(0, unclaimed.get());
  }

  /** Whether other workers are still running parts. */
  public boolean isHelped() {
    return helpers > 0;
  }
}
