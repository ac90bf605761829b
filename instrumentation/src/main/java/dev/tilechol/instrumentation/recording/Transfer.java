package dev.tilechol.instrumentation.recording;

/**
 * One hop of a value: the sender announces it (ACTIVATE), the receiver asks for it (GET) and the
 * sender delivers it (PUT). Times are nanoseconds on the synchronized clock. Those of ACTIVATE are
 * for the finished value, and that of PUT is for its first segment, which may have left earlier.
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

  /** Whether the receiver had asked for the value before it heard that it was finished. */
  boolean wasAskedEarly() {
    return getSent < activateArrived;
  }

  boolean isInline() {
    return putSent == activateSent && activateArrived == activateSent;
  }
}
