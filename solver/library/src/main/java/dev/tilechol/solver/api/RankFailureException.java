package dev.tilechol.solver.api;

import dev.tilechol.inputs.api.TilecholException;
import java.util.OptionalInt;

/** Another rank failed or fell silent, or the transport is broken or missing. */
public final class RankFailureException extends TilecholException {
  private static final long serialVersionUID = 1;

  private final int processRank;

  /** A failure of the given rank, or of none in particular if that is negative. */
  public RankFailureException(int processRank, String message, Throwable cause) {
    super(message, cause);
    this.processRank = processRank;
  }

  /** The rank that failed, if it is known. */
  public OptionalInt processRank() {
    return processRank < 0 ? OptionalInt.empty() : OptionalInt.of(processRank);
  }
}
