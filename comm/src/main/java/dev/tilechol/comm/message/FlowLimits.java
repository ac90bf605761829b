package dev.tilechol.comm.message;

import dev.tilechol.comm.endpoint.MulticastBody;

/**
 * How much a rank may have in flight.
 *
 * @param packets the size of the packet pool
 * @param messages how many posted messages may be unfinished before a post must be retried
 * @param directBytes the memory for large messages in each direction. Buffers that are kept, and
 *     one message, may exceed it
 */
public record FlowLimits(int packets, int messages, long directBytes) {
  public static final FlowLimits DEFAULT =
      new FlowLimits(128, 1024, 2 * MulticastBody.MOST_KEPT_BYTES);

  /** Next to nothing, so that every path of back-pressure is taken all the time. */
  public static final FlowLimits TINY = new FlowLimits(2, 4, 32L << 10);
}
