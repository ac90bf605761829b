package dev.tilechol.instrumentation.arrivals;

import java.util.Arrays;

/** When each worker was last done with a part of one step. Its recorder's lock guards it. */
public final class StepArrivals {
  private static final long[] UNHELPED = {};

  private final long startNanos;

  /** By worker, and last for the task's own; 0 for those that took no part. */
  private long[] nanos = UNHELPED;

  private long ownNanos;

  StepArrivals(long startNanos) {
    this.startNanos = startNanos;
  }

  void helperArrived(int worker, int workers, long nowNanos) {
    if (nanos.length == 0) {
      nanos = new long[workers + 1];
    }
    nanos[worker] = Math.max(1, nowNanos - startNanos);
  }

  void ownerArrived(long nowNanos) {
    ownNanos = Math.max(1, nowNanos - startNanos);
  }

  /** The times of those who took part, in order; none if nobody helped. Ends the step. */
  long[] sortedNanos() {
    if (nanos.length == 0) {
      return nanos;
    }
    nanos[nanos.length - 1] = ownNanos;
    Arrays.sort(nanos);
    int first = 0;
    while (nanos[first] == 0) {
      first++;
    }
    return Arrays.copyOfRange(nanos, first, nanos.length);
  }
}
