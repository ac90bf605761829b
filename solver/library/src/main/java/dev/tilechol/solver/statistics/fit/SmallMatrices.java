package dev.tilechol.solver.statistics.fit;

import dev.tilechol.solver.statistics.Vectors;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;

/** Operations on symmetric matrices with a row for each parameter. */
final class SmallMatrices {
  private SmallMatrices() {}

  static double[] times(DMatrixRMaj a, double[] x) {
    return CommonOps_DDRM.mult(a, DMatrixRMaj.wrap(x.length, 1, x), null).data;
  }

  /** xᵀ A x. */
  static double form(DMatrixRMaj a, double[] x) {
    return Vectors.dot(x, times(a, x));
  }

  /** B A Bᵀ. */
  static DMatrixRMaj transformed(DMatrixRMaj b, DMatrixRMaj a) {
    return CommonOps_DDRM.multTransB(CommonOps_DDRM.mult(b, a, null), b, null);
  }

  /** Adds {@code scale} v vᵀ. */
  static void addOuter(double scale, double[] v, DMatrixRMaj a) {
    DMatrixRMaj column = DMatrixRMaj.wrap(v.length, 1, v);
    CommonOps_DDRM.multAddTransB(scale, column, column, a);
  }

  /** The rows and columns with these indices. */
  static DMatrixRMaj part(DMatrixRMaj a, int[] indices) {
    return CommonOps_DDRM.extract(a, indices, indices.length, indices, indices.length, null);
  }

  /**
   * L⁻¹, where L Lᵀ = A + ridge × I. Errors can leave an information matrix slightly indefinite, so
   * the ridge grows until there is a factor.
   */
  static DMatrixRMaj inverseRoot(DMatrixRMaj a, double ridge) {
    int size = a.numRows;
    for (double share = 0; share < 1e6; share = Math.max(1e-12, 10 * share)) {
      DMatrixRMaj l = a.copy();
      for (int i = 0; i < size; i++) {
        l.add(i, i, ridge + share * (ridge + Math.abs(a.get(i, i))));
      }
      var cholesky = DecompositionFactory_DDRM.chol(size, true);
      if (size == 0 || cholesky.decompose(l)) {
        DMatrixRMaj root = size == 0 ? l : cholesky.getT(null);
        TriangularSolver_DDRM.invertLower(root.data, size);
        return root;
      }
    }
    throw new IllegalStateException("this is no information matrix: " + a);
  }

  /** (A + ridge × I)⁻¹ b. */
  static double[] solve(DMatrixRMaj a, double ridge, double[] b) {
    DMatrixRMaj root = inverseRoot(a, ridge);
    return times(CommonOps_DDRM.transpose(root, null), times(root, b));
  }
}
