package dev.tilechol.comm.endpoint;

/**
 * A network as one rank sees it. Everything that the rank sends shares the bandwidth, and then
 * takes the latency to arrive.
 */
public record Link(long latencyNanos, double bytesPerSecond) {
  /** No delay at all. */
  public static final Link IDEAL = new Link(0, Double.POSITIVE_INFINITY);

  public Link {
    if (latencyNanos < 0 || !(bytesPerSecond > 0)) {
      throw new IllegalArgumentException(
          "no link has a latency of " + latencyNanos + " ns and " + bytesPerSecond + " bytes/s");
    }
  }

  /** How long a message keeps the sender's link busy. */
  public long occupancyNanos(long bytes) {
    return Math.round(bytes * 1e9 / bytesPerSecond);
  }

  /** The time from post to arrival on an idle link. A rendezvous crosses it three times. */
  public long transferNanos(long bytes) {
    int crossings = Protocol.of(bytes) == Protocol.DIRECT ? 3 : 1;
    return crossings * latencyNanos + occupancyNanos(bytes);
  }
}
