package dev.tilechol.comm.endpoint;

/** The way that a message travels, which its size decides. */
public enum Protocol {
  /** Copied into the transport's descriptor; it needs no packet. */
  IMMEDIATE,
  /** In one packet of a pool that is registered with the network beforehand. */
  BUFFERED,
  /** By rendezvous: the receiver names a buffer, and the sender writes straight into it. */
  DIRECT;

  public static final int MAX_IMMEDIATE_BYTES = 64;
  public static final int MAX_BUFFERED_BYTES = 8192;

  public static Protocol of(long bytes) {
    if (bytes <= MAX_IMMEDIATE_BYTES) {
      return IMMEDIATE;
    }
    return bytes <= MAX_BUFFERED_BYTES ? BUFFERED : DIRECT;
  }
}
