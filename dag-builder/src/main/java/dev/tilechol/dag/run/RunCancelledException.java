package dev.tilechol.dag.run;

/** A run was given up because another rank failed. That rank throws the failure itself. */
public final class RunCancelledException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int failedRank;
  private final String reason;

  RunCancelledException(int failedRank, String reason) {
    super("rank " + failedRank + " failed: " + reason);
    this.failedRank = failedRank;
    this.reason = reason;
  }

  public int failedRank() {
    return failedRank;
  }

  /** The class and the message of what was thrown there. */
  public String reason() {
    return reason;
  }
}
