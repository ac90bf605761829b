package dev.tilechol.dag.virtual;

import dev.tilechol.comm.cost.CostModel;

/**
 * What the runtime itself costs.
 *
 * @param taskNanos from a task's end to the start of its worker's next
 * @param shareNanos to offer a split to other workers, and for one of them to take a part
 * @param wakeNanos from the call for a parked worker to its start
 * @param messageNanos of the progress thread, at each end of a message
 * @param copyBytesPerSecond the rate at which that thread encodes or decodes a value
 */
public record Overheads(
    long taskNanos, long shareNanos, long wakeNanos, long messageNanos, double copyBytesPerSecond) {
  /** Round figures for a server under Linux. */
  public static final Overheads TYPICAL = new Overheads(5_000, 5_000, 50_000, 5_000, 5e9);

  /** A runtime that costs nothing. */
  public static final Overheads NONE = new Overheads(0, 0, 0, 0, Double.POSITIVE_INFINITY);

  /** From a call for a worker to its start. */
  long startDelayNanos(boolean awake) {
    return awake ? shareNanos : wakeNanos;
  }

  /**
   * The link of one of so many senders on a host, from a model that was measured from thread to
   * thread. That includes these overheads, which a simulation charges apart.
   */
  public CostModel linkBeneath(CostModel measured, int senders) {
    double latency = measured.latencySeconds() - (double) (2 * messageNanos + wakeNanos) / 1e9;
    double perByte = 1 / measured.bytesPerSecond(senders) - 2 / copyBytesPerSecond;
    return new CostModel(Math.max(0, latency), 1 / Math.max(0, perByte), Double.POSITIVE_INFINITY);
  }

  /** The progress thread's time at one end of a message. */
  long handlingNanos(long bytes) {
    return messageNanos + Math.round(1e9 * (double) bytes / copyBytesPerSecond);
  }
}
