package dev.tilechol.solver.flat;

/** The task classes of the factorization. A group g is the early columns of one process column. */
public sealed interface CholeskyTask {
  /** Hands out L(k, j), for the columns j of group g. */
  record Share(int k, int g) implements CholeskyTask {}

  /** A compressed -Σ L(m, j) L(k, j)ᵀ over the columns j of group g. */
  record Accumulate(int m, int k, int g) implements CholeskyTask {}

  /** U Vᵀ ≈ A(m, k) - Σ L(m, j) L(k, j)ᵀ over all j below k. */
  record Compress(int m, int k) implements CholeskyTask {}

  /** L(m, k) = U (L(k, k)⁻¹ V)ᵀ. */
  record Trsm(int m, int k) implements CholeskyTask {}

  /** A(m, m) -= L(m, k) L(m, k)ᵀ. The first of a row forms A(m, m) and takes all columns to k. */
  record Syrk(int m, int k) implements CholeskyTask {}

  /** L(k, k) = chol(A(k, k)). */
  record Potrf(int k) implements CholeskyTask {}
}
