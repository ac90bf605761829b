package dev.tilechol.instrumentation.recording;

/**
 * One hop of a value: the sender announces it (ACTIVATE), the receiver asks for it (GET) and the
 * sender delivers it (PUT). Times are nanoseconds on the synchronized clock.
 */
public record Transfer(
    int fromRank,
    long bytes,
    long activateSent,
    long activateArrived,
    long getSent,
    long getArrived,
    long putSent) {
  /** A value small enough to ride in its announcement. */
  public static Transfer inline(int fromRank, long bytes, long sentNanos) {
    return new Transfer(fromRank, bytes, sentNanos, sentNanos, sentNanos, sentNanos, sentNanos);
  }

  boolean isInline() {
    return putSent == activateSent && activateArrived == activateSent;
  }
}
