package dev.tilechol.solver.flat;

/** A pivot was not positive: the matrix, as compressed, is not positive definite. */
public final class BreakdownException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int position;

  BreakdownException(int position) {
    super("the pivot at position " + position + " is not positive");
    this.position = position;
  }

  /** The pivot's position in the solver's order, from 0. */
  public int position() {
    return position;
  }
}
