package dev.tilechol.comm.clock;

/**
 * The line that takes a rank's own clock to rank 0's.
 *
 * @param originNanos a reading of the rank's own clock
 * @param offsetNanos what to add to that reading
 * @param drift by how much the offset grows in each nanosecond
 * @param errorNanos bounds the error between the two measurements that the line passes through
 */
public record ClockFit(long originNanos, long offsetNanos, double drift, long errorNanos) {
  /** The fit of rank 0's own clock. */
  public static final ClockFit IDENTITY = new ClockFit(0, 0, 0, 0);

  public long toGlobal(long localNanos) {
    return localNanos + offsetNanos + Math.round(drift * (localNanos - originNanos));
  }

  /** The line from this fit's measurement to a later one's. */
  ClockFit through(ClockFit later) {
    long error = Math.max(errorNanos, later.errorNanos);
    long span = later.originNanos - originNanos;
    long change = later.offsetNanos - offsetNanos;
    if (span <= 0 || Math.abs(change) <= errorNanos + later.errorNanos) {
      // The change may be noise, and a slope made of noise would spoil every later reading.
      long half = change / 2;
      return new ClockFit(later.originNanos, offsetNanos + half, 0, error + Math.abs(half) + 1);
    }
    return new ClockFit(later.originNanos, later.offsetNanos, (double) change / span, error + 1);
  }
}
