package dev.tilechol.instrumentation.trace;

/** A file is no trace that this version can read. The message says why, after the file's name. */
public final class DamagedTraceException extends RuntimeException {
  private static final long serialVersionUID = 1;

  DamagedTraceException(String problem) {
    super(problem);
  }

  DamagedTraceException(String problem, Throwable cause) {
    super(problem, cause);
  }
}
