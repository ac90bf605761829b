package dev.tilechol.instrumentation.stages;

import dev.tilechol.instrumentation.api.Stage;
import dev.tilechol.instrumentation.time.Clock;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Charges each moment to exactly one stage, so that the stages add up to the whole time. Of stages
 * within one another the innermost counts. Threads that time their work must take turns.
 */
public final class StageTimer {
  private final Clock clock;
  private final Map<StageKind, Stage> totals = new EnumMap<>(StageKind.class);
  private long sinceNanos;
  private StageKind current = StageKind.OTHER;

  /** The stage of the innermost call of {@link #during} that has not returned. */
  private StageKind enclosing = StageKind.OTHER;

  public StageTimer(Clock clock) {
    this.clock = clock;
    sinceNanos = clock.nanos();
  }

  /** Charges the time from an earlier reading of the clock until now to starting. */
  public synchronized void startedAt(long nanos) {
    sinceNanos = clock.nanos();
    totals.clear();
    add(StageKind.STARTING, sinceNanos - nanos, 1);
  }

  /** Does some work as a stage, and then goes back to the enclosing one. */
  public <R> R during(StageKind kind, Supplier<R> work) {
    StageKind outer = enter(kind);
    try {
      return work.get();
    } finally {
      leaveFor(outer);
    }
  }

  /** Does work that has no result as a stage. */
  public void run(StageKind kind, Runnable work) {
    var _ =
        during(
            kind,
            () -> {
              work.run();
              return kind;
            });
  }

  /** Begins a stage that lasts until the next begins. */
  public synchronized void begin(StageKind kind) {
    add(kind, 0, kind == current ? 0 : 1);
    switchTo(kind);
  }

  /** The time of one stage until now. */
  public synchronized double seconds(StageKind kind) {
    switchTo(current);
    Stage total = totals.get(kind);
    return total == null ? 0 : total.seconds();
  }

  /** The stages until now, in their usual order. */
  public synchronized List<Stage> stages() {
    switchTo(current);
    return List.copyOf(totals.values());
  }

  private synchronized StageKind enter(StageKind kind) {
    StageKind outer = enclosing;
    enclosing = kind;
    begin(kind);
    return outer;
  }

  private synchronized void leaveFor(StageKind outer) {
    enclosing = outer;
    switchTo(outer);
  }

  private void switchTo(StageKind kind) {
    long now = clock.nanos();
    add(current, now - sinceNanos, 0);
    sinceNanos = now;
    current = kind;
  }

  private void add(StageKind kind, long nanos, int count) {
    totals.merge(
        kind,
        new Stage(kind.label(), (double) nanos / 1e9, count),
        (a, b) -> new Stage(a.name(), a.seconds() + b.seconds(), a.count() + b.count()));
  }
}
