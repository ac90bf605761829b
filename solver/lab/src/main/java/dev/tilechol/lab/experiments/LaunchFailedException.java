package dev.tilechol.lab.experiments;

/** A launch that gave no usable result. The experiment ends with the same exit code. */
public final class LaunchFailedException extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int INTERRUPTED = 130;

  private final int exitCode;

  LaunchFailedException(int exitCode, String message) {
    super(message);
    this.exitCode = exitCode;
  }

  static LaunchFailedException interrupted() {
    return new LaunchFailedException(INTERRUPTED, "the experiment was interrupted");
  }

  public boolean isInterruption() {
    return exitCode == INTERRUPTED;
  }

  public int exitCode() {
    return exitCode;
  }
}
