package dev.tilechol.dag.run;

/** A run was given up because another rank failed. That rank throws the failure itself. */
public final class RunCancelledException extends RuntimeException {
  private static final long serialVersionUID = 1;

  RunCancelledException(int failedRank, String reason) {
    super("rank " + failedRank + " failed: " + reason);
  }
}
