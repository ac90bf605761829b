package dev.tilechol.solver.api;

/** Which factorization a solver takes, or has taken. */
public enum FactorizationKind {
  /** Nested for a built-in covariance over points where that is faster, and otherwise flat. */
  AUTO,

  /** Many levels of tiles, at a cost nearly linear in the number of points. */
  NESTED,

  /** One level of tiles, for any matrix and down to the last digit. */
  FLAT
}
