package dev.tilechol.comm.endpoint;

/** The end of a job: a rank aborted it or fell silent, or the transport broke or is missing. */
public final class JobFailure extends RuntimeException {
  /** The exit code of a fault in the program itself. */
  public static final int INTERNAL = 1;

  /** The exit code of a rank that ran out of memory. */
  public static final int MEMORY = 4;

  /** The exit code of a failed rank or transport. */
  public static final int TRANSPORT = 5;

  private static final long serialVersionUID = 1;

  private final int rank;
  private final int exitCode;

  public JobFailure(int rank, int exitCode, String message) {
    super(message);
    this.rank = rank;
    this.exitCode = exitCode;
  }

  /** A fault of the network or its libraries, met by or blamed on the given rank. */
  public static JobFailure inTransport(int rank, String message) {
    return new JobFailure(rank, TRANSPORT, message);
  }

  /** A rank closed its job while this one still needed it. */
  public static JobFailure leftEarly(int rank) {
    return inTransport(
        rank,
        "rank "
            + rank
            + " left the job while others still needed it. Every rank must make the same calls, in the same order.");
  }

  public static JobFailure interrupted(int rank) {
    return inTransport(rank, "rank " + rank + " was interrupted");
  }

  /** The rank that failed. */
  public int rank() {
    return rank;
  }

  public int exitCode() {
    return exitCode;
  }
}
