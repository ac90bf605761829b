package dev.tilechol.instrumentation.recording;

import java.nio.ByteBuffer;

/**
 * What a value knows of the chains of tasks that led to it. It rides on the graph's edges, also
 * between ranks, so the critical path is known as the run goes, with no trace. Immutable.
 */
public final class CriticalPathEstimate {
  /** The size of the wire form. */
  public static final int BYTES = 7 * Long.BYTES + ChainHistory.BYTES;

  /** The length of a chain that does not exist. */
  static final long NO_CHAIN = -1;

  final long producer;

  /** E(t) = duration(t) + max E(predecessor), and the same with each transfer's time. */
  final long longest;

  final long longestWithTransfers;

  /** Both again, along edges from each task to its successors of greatest priority only. */
  final long urgent;

  final long urgentWithTransfers;
  final long urgentPriority;

  /** How long the chain has waited behind less urgent tasks, less what was charged for it. */
  final long overtakenNanos;

  final ChainHistory history;

  CriticalPathEstimate(
      long producer,
      long longest,
      long longestWithTransfers,
      long urgent,
      long urgentWithTransfers,
      long urgentPriority,
      long overtakenNanos,
      ChainHistory history) {
    this.producer = producer;
    this.longest = longest;
    this.longestWithTransfers = longestWithTransfers;
    this.urgent = urgent;
    this.urgentWithTransfers = urgentWithTransfers;
    this.urgentPriority = urgentPriority;
    this.overtakenNanos = overtakenNanos;
    this.history = history;
  }

  /** The path once its value has reached another rank. */
  CriticalPathEstimate arrived(long now) {
    long transit = Math.max(0, now - history.endNanos());
    return new CriticalPathEstimate(
        producer,
        longest,
        longestWithTransfers + transit,
        urgent,
        plus(urgentWithTransfers, transit),
        urgentPriority,
        overtakenNanos,
        history.then(Counter.IDLE_TRANSIT.index(), now));
  }

  static long plus(long chain, long nanos) {
    return chain == NO_CHAIN ? NO_CHAIN : chain + nanos;
  }

  public void write(ByteBuffer out) {
    out.putLong(producer).putLong(longest).putLong(longestWithTransfers);
    out.putLong(urgent).putLong(urgentWithTransfers).putLong(urgentPriority);
    out.putLong(overtakenNanos);
    history.write(out);
  }

  public static CriticalPathEstimate read(ByteBuffer in) {
    return new CriticalPathEstimate(
        in.getLong(),
        in.getLong(),
        in.getLong(),
        in.getLong(),
        in.getLong(),
        in.getLong(),
        in.getLong(),
        ChainHistory.read(in));
  }
}
