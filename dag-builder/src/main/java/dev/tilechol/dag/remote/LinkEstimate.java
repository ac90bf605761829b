package dev.tilechol.dag.remote;

import dev.tilechol.comm.endpoint.Link;

/** What the protocol expects of a link, and the sizes that follow from that. */
public record LinkEstimate(Link link) {
  /** What a message costs the progress threads at its two ends, whatever its size. */
  public static final long MESSAGE_NANOS = 10_000;

  /** A segment is to keep the link busy for so long that its own cost is small. */
  private static final long SEGMENT_NANOS = 5 * MESSAGE_NANOS;

  /** How late a sender may be in seeing that a segment has left. */
  private static final long REACTION_NANOS = 250_000;

  private static final long MIN_SEGMENT_BYTES = 64L << 10;
  private static final long MAX_SEGMENT_BYTES = 4L << 20;
  private static final long MAX_WINDOW_BYTES = 64L << 20;

  /** Pieces are sent together until they come to this size. */
  public long segmentBytes() {
    return Math.clamp(bytesIn(SEGMENT_NANOS), MIN_SEGMENT_BYTES, MAX_SEGMENT_BYTES);
  }

  /**
   * A segment is posted only while less than this is on its way: enough to keep the link busy
   * through a rendezvous, and little for an urgent value to wait behind.
   *
   * @param roundTripNanos as measured, in case the link is longer than expected
   */
  long windowBytes(long roundTripNanos) {
    long latencyNanos = Math.max(link.latencyNanos(), roundTripNanos / 2);
    long busy = bytesIn(3 * latencyNanos + REACTION_NANOS);
    return Math.clamp(busy, 2 * segmentBytes(), MAX_WINDOW_BYTES);
  }

  /** The time of one hop, without that of its bytes. */
  public long hopNanos(long bytes) {
    long control = link.latencyNanos() + MESSAGE_NANOS;
    return ValueSender.rides(bytes)
        ? control
        : 2 * control + MESSAGE_NANOS + link.transferNanos(bytes) - link.occupancyNanos(bytes);
  }

  /** How long one copy keeps its sender busy. */
  public long copyNanos(long bytes) {
    return link.occupancyNanos(bytes) + MESSAGE_NANOS / 2;
  }

  private long bytesIn(long nanos) {
    return (long) (link.bytesPerSecond() * (double) nanos / 1e9);
  }
}
