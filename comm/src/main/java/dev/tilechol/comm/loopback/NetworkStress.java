package dev.tilechol.comm.loopback;

/**
 * How badly a loopback network behaves.
 *
 * @param window how many frames one rank may have on their way to another
 * @param maxJitterNanos each arrival is late by a random time up to this, which reorders them
 * @param slowReceiverNanos the last rank takes only one arrival in this time
 */
public record NetworkStress(long seed, int window, long maxJitterNanos, long slowReceiverNanos) {
  public static final NetworkStress NONE = new NetworkStress(0, 1024, 0, 0);

  public static NetworkStress rough(long seed) {
    return new NetworkStress(seed, 3, 300_000, 50_000);
  }
}
