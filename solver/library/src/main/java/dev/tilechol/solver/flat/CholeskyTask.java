package dev.tilechol.solver.flat;

/**
 * The task classes of the factorization; {@link ColumnGroups} says what a group g is. Traces and
 * planted faults know the classes by their names and their order.
 */
public sealed interface CholeskyTask {
  /** Sends L(k, j), for the columns j of group g, to the tasks of column k. */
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

  /** The tile column of L that the task helps to make. */
  default int column() {
    return this instanceof Syrk(int m, _) ? m : k();
  }

  int k();
}
