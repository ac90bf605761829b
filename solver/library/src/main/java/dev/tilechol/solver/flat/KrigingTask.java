package dev.tilechol.solver.flat;

/** The task classes that extend a finished factor by tile rows for prediction sites. */
public sealed interface KrigingTask {
  /** Sends the tiles left of the diagonal in row k of L that process column g holds. */
  record SendRow(int k, int g) implements KrigingTask {}

  /** Sends L(k, k). */
  record SendDiagonal(int k) implements KrigingTask {}

  /** L(s, k) ≈ (A(s, k) - Σ L(s, j) L(k, j)ᵀ) L(k, k)⁻ᵀ, for the site tile s. */
  record Extend(int s, int k) implements KrigingTask {}
}
