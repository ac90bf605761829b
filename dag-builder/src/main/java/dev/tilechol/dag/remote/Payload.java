package dev.tilechol.dag.remote;

/** A flow's value, and the number of bytes that its codec makes of it. */
public record Payload(Object value, long bytes) {
  /** What an ordering edge carries. */
  public static final Payload NOTHING = new Payload(true, 0);
}
