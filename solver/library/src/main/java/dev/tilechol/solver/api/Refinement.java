package dev.tilechol.solver.api;

/** The solution of A X = B after iterating against the true matrix. */
public interface Refinement {
  /** The solution, as {@code columns[c][row]}. */
  double[][] columns();

  /** The number of steps that the slowest column took. */
  int iterations();

  /** The greatest ‖b - A x‖ / ‖b‖ among the columns, with A scaled to unit diagonal. */
  double residual();

  /** Whether every column's residual fell to the level of rounding errors. */
  boolean converged();
}
