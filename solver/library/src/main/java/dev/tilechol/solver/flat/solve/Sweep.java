package dev.tilechol.solver.flat.solve;

/** One pass over the tiles of L. */
public enum Sweep {
  /** Y = L⁻¹ X. */
  FORWARD,
  /** Y = L⁻ᵀ X. */
  BACKWARD,
  /** Y = L X. */
  MULTIPLY,
  /** Y = Lᵀ X. */
  MULTIPLY_TRANSPOSED;

  boolean solves() {
    return this == FORWARD || this == BACKWARD;
  }

  boolean transposes() {
    return this == BACKWARD || this == MULTIPLY_TRANSPOSED;
  }
}
