package dev.tilechol.comm.message;

/**
 * How long the progress thread sleeps between polls of a quiet network. The sleep is a share of the
 * silence so far, which bounds both the delay added to a message and the processor time spent. The
 * thread spins only on a core that has nothing else to do.
 */
final class Backoff {
  static final long MAX_SLEEP_NANOS = 1_000_000;

  private static final long MIN_SLEEP_NANOS = 20_000;
  private static final long REPLY_SPIN_NANOS = 100_000;
  private static final long TRANSFER_SPIN_NANOS = 2_000_000;

  private Backoff() {}

  /** Returns 0 for no sleep at all. */
  static long sleepNanos(long silenceNanos, boolean coreIsIdle, boolean transferring) {
    if (coreIsIdle && silenceNanos < (transferring ? TRANSFER_SPIN_NANOS : REPLY_SPIN_NANOS)) {
      return 0;
    }
    long share = transferring ? 64 : coreIsIdle ? 8 : 1;
    return Math.clamp(silenceNanos / share, MIN_SLEEP_NANOS, MAX_SLEEP_NANOS);
  }
}
