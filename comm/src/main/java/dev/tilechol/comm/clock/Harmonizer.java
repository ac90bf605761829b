package dev.tilechol.comm.clock;

import dev.tilechol.comm.endpoint.Collectives;
import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.instrumentation.time.Clock;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * Starts all ranks at one instant, which a barrier does not. Once every rank has arrived, rank 0
 * names a time a little ahead, and each waits for it on its own corrected clock.
 */
public final class Harmonizer {
  private static final long STALE_NANOS = 1_000_000_000;

  /** A parked thread wakes late by about this much, so the end of a wait is spent awake. */
  private static final long AWAKE_NANOS = 100_000;

  private static final byte[] SYNCHRONIZE_FIRST = {};

  private final Endpoint endpoint;
  private final Clock local;
  private final SynchronizedClock clocks;
  private ClockFit fit = ClockFit.IDENTITY;
  private long synchronizedNanos;
  private long leastSlackNanos;
  private long slackNanos;
  private boolean missed;

  public Harmonizer(Endpoint endpoint, Clock local) {
    this.endpoint = endpoint;
    this.local = local;
    clocks = new SynchronizedClock(endpoint, local);
  }

  /** As {@link SynchronizedClock#synchronize}; collective. */
  public ClockFit synchronize() throws InterruptedException {
    fit = clocks.synchronize();
    synchronizedNanos = local.nanos();
    return fit;
  }

  /**
   * Waits for the next common instant, and returns it in rank 0's time; collective. Clocks that are
   * older than a second are synchronized first.
   */
  public long start() throws InterruptedException {
    Collectives peers = endpoint.collectives();
    List<byte[]> misses = peers.gather(0, new byte[missed ? 1 : 0]);
    boolean stale = slackNanos == 0 || local.nanos() - synchronizedNanos > STALE_NANOS;
    byte[] order = peers.broadcast(0, stale ? SYNCHRONIZE_FIRST : next(misses));
    if (order.length == 0) {
      prepare();
      order = peers.broadcast(0, next(misses));
    }
    long instant = ByteBuffer.wrap(order).getLong();
    missed = nanos() - instant > 0;
    waitUntil(instant);
    return instant;
  }

  /** The line from this rank's clock to rank 0's, as it was last measured. */
  public ClockFit fit() {
    return fit;
  }

  /** Whether this rank heard of the last instant only after it had passed. */
  public boolean missed() {
    return missed;
  }

  /** Rank 0's time. */
  public long nanos() {
    return fit.toGlobal(local.nanos());
  }

  /** Returns when rank 0's time has reached the instant. */
  @SuppressWarnings("ThreadPriorityCheck") // With more ranks than cores, a spin must give way.
  public void waitUntil(long instant) throws InterruptedException {
    for (long left; (left = instant - nanos()) > 0; ) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      if (left > AWAKE_NANOS) {
        LockSupport.parkNanos(left - AWAKE_NANOS);
      } else {
        Thread.yield();
      }
    }
  }

  /**
   * Corrects the clocks, and takes a barrier's time for that of a broadcast, which is no longer.
   */
  private void prepare() throws InterruptedException {
    synchronize();
    endpoint.collectives().barrier();
    long before = local.nanos();
    endpoint.collectives().barrier();
    leastSlackNanos = Math.max(AWAKE_NANOS, 2 * (local.nanos() - before));
    slackNanos = leastSlackNanos;
  }

  /** The slack grows by half after a miss, and otherwise shrinks slowly. Only rank 0's counts. */
  private byte[] next(List<byte[]> misses) {
    boolean anyMissed = false;
    for (byte[] miss : misses) {
      anyMissed |= miss.length > 0;
    }
    slackNanos =
        Math.max(leastSlackNanos, slackNanos + (anyMissed ? slackNanos / 2 : -slackNanos / 32));
    return ByteBuffer.allocate(Long.BYTES).putLong(nanos() + slackNanos).array();
  }
}
