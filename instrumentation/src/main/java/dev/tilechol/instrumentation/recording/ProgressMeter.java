package dev.tilechol.instrumentation.recording;

import dev.tilechol.instrumentation.api.Progress;

/** Estimates the time left from the weight of the tasks that one rank has finished. */
final class ProgressMeter {
  private static final long PERIOD_NANOS = 200_000_000;
  private static final double LEAST_FRACTION = 0.01;

  private final double totalWeight;
  private final long startNanos;
  private double doneWeight;
  private long dueNanos;

  // The pace is taken since the older of two marks, which keeps it to the last half to three
  // quarters of the run so far: a slow start is forgotten, and one slow task does not swing it.
  private Mark older = new Mark(0, 0);
  private Mark newer = older;

  private record Mark(double seconds, double fraction) {}

  ProgressMeter(double totalWeight, long startNanos) {
    this.totalWeight = totalWeight;
    this.startNanos = startNanos;
    dueNanos = startNanos + PERIOD_NANOS;
  }

  /** Counts a finished task, and says whether a report is due. */
  boolean add(double weight, long now) {
    doneWeight += weight;
    if (now < dueNanos) {
      return false;
    }
    dueNanos = now + PERIOD_NANOS;
    return true;
  }

  Progress at(long now) {
    double seconds = (now - startNanos) / 1e9;
    double fraction = totalWeight > 0 ? Math.min(1, doneWeight / totalWeight) : 0;
    if (seconds >= 2 * newer.seconds()) {
      older = newer;
      newer = new Mark(seconds, fraction);
    }
    double pace = (fraction - older.fraction()) / (seconds - older.seconds());
    boolean known = fraction >= LEAST_FRACTION && pace > 0;
    return new Progress(fraction, seconds, known ? (1 - fraction) / pace : Double.NaN);
  }

  Progress done(long now) {
    return new Progress(1, (now - startNanos) / 1e9, 0);
  }
}
