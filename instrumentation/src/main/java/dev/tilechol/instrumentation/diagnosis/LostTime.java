package dev.tilechol.instrumentation.diagnosis;

import dev.tilechol.instrumentation.api.Cause;
import dev.tilechol.instrumentation.recording.Counter;
import dev.tilechol.instrumentation.recording.Counter.OfClass;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/**
 * The worker time that each cause cost in each window. All but the JVM's is idle time, and adds up
 * to the idle time; the JVM's is spent inside tasks.
 */
public final class LostTime {
  /** How far to each side a state must last before it is blamed. */
  private static final int NEIGHBOURHOOD = TimeWindows.COUNT / 10;

  private final TimeWindows windows;
  private final Map<Cause, double[]> nanos = new EnumMap<>(Cause.class);
  private final double[][] awaiting;
  private final WarmUp warmUp;

  LostTime(TimeWindows windows) {
    this.windows = windows;
    for (Cause cause : Cause.values()) {
      nanos.put(cause, new double[TimeWindows.COUNT]);
    }
    awaiting = new double[windows.taskClasses()][TimeWindows.COUNT];
    warmUp = new WarmUp(windows);
    for (int window = 0; window < TimeWindows.COUNT; window++) {
      chargeRecorded(window);
      chargeUnexplained(window);
      if (windows.run().ranks() > 1) {
        int from = Math.clamp(window - NEIGHBOURHOOD, 0, TimeWindows.COUNT - 2 * NEIGHBOURHOOD);
        WindowRange around = new WindowRange(from, from + 2 * NEIGHBOURHOOD);
        // Each kind of blame fades in; this one as the path goes from 60% to 80% of the clock's
        // pace.
        double tight = Math.clamp(5 * (windows.chainShare(around) - 0.6), 0, 1);
        blameTightChain(window, tight);
        blameOverloadedRank(window, around, tight);
      }
      WindowRange span = WindowRange.of(window);
      double paused = windows.greatestShare(Counter.PAUSE, span) * windows.capacity(span);
      add(Cause.JVM, window, Math.max(paused, warmUp.lostNanos(span)));
    }
  }

  public double nanos(Cause cause, WindowRange span) {
    return span.sum(row(cause));
  }

  /** Idle worker time while the awaited chain ran tasks of one class. */
  double awaiting(int taskClass, WindowRange span) {
    return span.sum(awaiting[taskClass]);
  }

  WarmUp warmUp() {
    return warmUp;
  }

  private void chargeRecorded(int window) {
    WindowRange span = WindowRange.of(window);
    add(Cause.OVERHEAD, window, windows.sum(Counter.IDLE_SCHEDULER, span));
    add(Cause.COMMUNICATION, window, windows.sum(Counter.IDLE_TRANSIT, span));
    add(Cause.PRIORITY, window, windows.sum(Counter.IDLE_OVERTAKEN, span));
    add(Cause.THROTTLED, window, windows.sum(Counter.IDLE_HELD, span));
    for (int taskClass = 0; taskClass < awaiting.length; taskClass++) {
      await(taskClass, window, windows.sum(OfClass.IDLE_AWAITING, taskClass, span));
    }
    // A chain that queues where no work is in excess waits for a worker to wake up.
    double queued = windows.sum(Counter.IDLE_QUEUED, span);
    double behindWork = Math.min(queued, backlogShare(span) * windows.capacity(span));
    add(Cause.IMBALANCE, window, behindWork);
    add(Cause.OVERHEAD, window, queued - behindWork);
  }

  /** No task ends a rank's last wait, so what the whole run was doing has to explain it. */
  private void chargeUnexplained(int window) {
    WindowRange span = WindowRange.of(window);
    double busy = windows.overClasses(OfClass.BUSY, span);
    double rest = windows.capacity(span) - busy;
    for (double[] charged : nanos.values()) {
      rest -= charged[window];
    }
    if (rest <= 0) {
      return;
    }
    double behindWork = rest * backlogShare(span);
    double running = (rest - behindWork) * Math.min(1, busy / windows.nanos(span));
    add(Cause.IMBALANCE, window, behindWork);
    awaitRunning(window, running);
    boolean inTransit = windows.sum(Counter.BYTES, span) > 0;
    add(inTransit ? Cause.COMMUNICATION : Cause.OVERHEAD, window, rest - behindWork - running);
  }

  /**
   * Where the critical path grows about as fast as the clock, sharing out queued work would gain
   * nothing: it only queues behind the path's long tasks.
   */
  private void blameTightChain(int window, double tight) {
    WindowRange span = WindowRange.of(window);
    if (windows.overClasses(OfClass.BUSY, span) > 0) {
      double moved = tight * nanos(Cause.IMBALANCE, span);
      add(Cause.IMBALANCE, window, -moved);
      awaitRunning(window, moved);
    }
  }

  /**
   * A chain that runs on a rank with a standing queue, or on one that computes slowly, is late
   * because that rank is. Were it a long task that each rank takes in turn, none would stand out.
   */
  private void blameOverloadedRank(int window, WindowRange around, double tight) {
    int rank = windows.busiestRank(around);
    double mean = windows.utilization(around);
    double uneven = (windows.utilization(rank, around) - mean) / Math.max(1 - mean, 1e-9);
    double behind = windows.sum(Counter.BACKLOG, rank, around) / windows.nanos(around);
    // Blame sets in from half of the idle time and of the interval, or from twice as slow.
    double overloaded = (1 - tight) * Math.min(1, 4 * (Math.min(uneven, behind) - 0.5));
    double share = Math.clamp(Math.max(overloaded, windows.slowdown(rank, around) - 2), 0, 1);
    for (Cause symptom : new Cause[] {Cause.CRITICAL_PATH, Cause.THROTTLED}) {
      double moved = share * row(symptom)[window];
      add(symptom, window, -moved);
      add(Cause.IMBALANCE, window, moved);
    }
    for (double[] ofClass : awaiting) {
      ofClass[window] *= 1 - share;
    }
  }

  /** For how much of the time some rank had work that another could have taken. */
  private double backlogShare(WindowRange span) {
    return windows.run().ranks() == 1
        ? 0
        : Math.min(1, windows.sum(Counter.BACKLOG, span) / windows.nanos(span));
  }

  /** Charges idle time to the task classes that ran in a window, by their share of its work. */
  private void awaitRunning(int window, double amount) {
    WindowRange span = WindowRange.of(window);
    double busy = windows.overClasses(OfClass.BUSY, span);
    for (int taskClass = 0; taskClass < awaiting.length && busy > 0; taskClass++) {
      await(taskClass, window, amount * windows.sum(OfClass.BUSY, taskClass, span) / busy);
    }
  }

  private void await(int taskClass, int window, double amount) {
    awaiting[taskClass][window] += amount;
    add(Cause.CRITICAL_PATH, window, amount);
  }

  private void add(Cause cause, int window, double amount) {
    row(cause)[window] += amount;
  }

  private double[] row(Cause cause) {
    return Objects.requireNonNull(nanos.get(cause));
  }
}
