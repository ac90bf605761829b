package dev.tilechol.comm.endpoint;

/** The end of a job: a rank aborted it or fell silent, or the transport broke or is missing. */
public final class JobFailure extends RuntimeException {
  /** The exit code of a fault in the program itself. */
  public static final int INTERNAL = 1;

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

  /** The rank that failed. */
  public int rank() {
    return rank;
  }

  public int exitCode() {
    return exitCode;
  }
}
