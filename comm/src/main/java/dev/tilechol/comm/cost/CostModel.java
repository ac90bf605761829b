package dev.tilechol.comm.cost;

import dev.tilechol.comm.endpoint.Link;

/**
 * The max-rate model. When k senders on one host each send n bytes, that takes T = α + k n /
 * min(R_host, k R_core). Without a limit on the host it is the postal model, α + n / R_core.
 *
 * @param latencySeconds α
 * @param coreBytesPerSecond R_core, the rate of one sender
 * @param hostBytesPerSecond R_host, the rate of all the senders on a host together; may be infinite
 */
public record CostModel(
    double latencySeconds, double coreBytesPerSecond, double hostBytesPerSecond) {
  /** For a network that was not measured: a cluster's, of 2 µs and 10 GB/s. */
  public static final CostModel DEFAULT = new CostModel(2e-6, 10e9, Double.POSITIVE_INFINITY);

  public CostModel {
    if (!(latencySeconds >= 0
        && Double.isFinite(latencySeconds)
        && coreBytesPerSecond > 0
        && hostBytesPerSecond > 0)) {
      throw new IllegalArgumentException(
          "a cost model needs a finite latency of at least 0, and rates above 0");
    }
  }

  /** The rate of each of so many senders on one host. */
  public double bytesPerSecond(int senders) {
    return Math.min(coreBytesPerSecond, hostBytesPerSecond / senders);
  }

  /** The link that each of so many senders on one host sees. */
  public Link link(int senders) {
    return new Link(Math.round(latencySeconds * 1e9), bytesPerSecond(senders));
  }

  /** This network behind an emulated link: the latencies add, and the lower rate holds. */
  public CostModel behind(Link emulated) {
    return new CostModel(
        latencySeconds + (double) emulated.latencyNanos() / 1e9,
        Math.min(coreBytesPerSecond, emulated.bytesPerSecond()),
        hostBytesPerSecond);
  }
}
