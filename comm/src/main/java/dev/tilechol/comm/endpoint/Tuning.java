package dev.tilechol.comm.endpoint;

/**
 * The choices of the message layer and the collectives. None changes a bit of any result.
 *
 * @param sharedWindow whether large messages to MPI ranks on this host go through shared memory
 * @param arrivalAware whether a sum takes another route when some ranks tend to be late
 * @param maxBufferedBytes the largest message that goes in packets, without a rendezvous
 * @param maxCombinedBytes the largest block that an {@link Exchange} combines with others
 * @param sums the algorithms of sums when no rank is late
 * @param link the network for which the routes of sums are predicted
 */
public record Tuning(
    boolean sharedWindow,
    boolean arrivalAware,
    int maxBufferedBytes,
    int maxCombinedBytes,
    Sums sums,
    Link link) {
  /** The limit of {@link #maxBufferedBytes}. */
  public static final int MOST_BUFFERED_BYTES = 64 << 10;

  public static final Tuning DEFAULT =
      new Tuning(
          true,
          true,
          Protocol.MAX_BUFFERED_BYTES,
          0,
          new Sums(Reduction.TREE, 256 << 10, Reduction.SCATTERED),
          new Link(50_000, 2e9));

  /** One algorithm for arrays of up to so many bytes, and one for longer ones. */
  public record Sums(Reduction whenShort, int maxShortBytes, Reduction whenLong) {
    public Reduction forBytes(long bytes) {
      return bytes <= maxShortBytes ? whenShort : whenLong;
    }
  }

  public Tuning {
    if (maxBufferedBytes < Protocol.MAX_IMMEDIATE_BYTES || maxBufferedBytes > MOST_BUFFERED_BYTES) {
      throw new IllegalArgumentException(
          "the largest buffered message must have from %s to %s bytes, not %s"
              .formatted(Protocol.MAX_IMMEDIATE_BYTES, MOST_BUFFERED_BYTES, maxBufferedBytes));
    }
  }

  public Tuning withMethods(boolean arrivalAware, boolean sharedWindow) {
    return new Tuning(sharedWindow, arrivalAware, maxBufferedBytes, maxCombinedBytes, sums, link);
  }

  public Tuning withMaxBufferedBytes(int bytes) {
    return new Tuning(sharedWindow, arrivalAware, bytes, maxCombinedBytes, sums, link);
  }

  public Tuning withMaxCombinedBytes(int bytes) {
    return new Tuning(sharedWindow, arrivalAware, maxBufferedBytes, bytes, sums, link);
  }

  public Tuning withSums(Sums other) {
    return new Tuning(sharedWindow, arrivalAware, maxBufferedBytes, maxCombinedBytes, other, link);
  }

  public Tuning withLink(Link other) {
    return new Tuning(sharedWindow, arrivalAware, maxBufferedBytes, maxCombinedBytes, sums, other);
  }

  /** The protocol of a message that does not go through the shared window. */
  public Protocol protocolFor(int bytes) {
    if (bytes <= Protocol.MAX_IMMEDIATE_BYTES) {
      return Protocol.IMMEDIATE;
    }
    return bytes <= maxBufferedBytes ? Protocol.BUFFERED : Protocol.DIRECT;
  }
}
