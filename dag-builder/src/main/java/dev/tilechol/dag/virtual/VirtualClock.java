package dev.tilechol.dag.virtual;

import dev.tilechol.instrumentation.time.Clock;
import java.util.PriorityQueue;
import java.util.Queue;

/** Time that passes by jumping from one scheduled event to the next. It starts at 0. */
final class VirtualClock implements Clock {
  private record Event(long nanos, long sequence, Runnable action) implements Comparable<Event> {
    @Override
    public int compareTo(Event other) {
      return nanos == other.nanos
          ? Long.compare(sequence, other.sequence)
          : Long.compare(nanos, other.nanos);
    }
  }

  private final Queue<Event> events = new PriorityQueue<>();
  private long nowNanos;
  private long sequence;

  @Override
  public long nanos() {
    return nowNanos;
  }

  /** Schedules an action. Those due at the same time run in the order in which they were given. */
  void after(long delayNanos, Runnable action) {
    events.add(new Event(Math.addExact(nowNanos, delayNanos), sequence++, action));
  }

  /** Runs events until none is left. */
  void drain() {
    for (Event event = events.poll(); event != null; event = events.poll()) {
      nowNanos = event.nanos();
      event.action().run();
    }
  }
}
