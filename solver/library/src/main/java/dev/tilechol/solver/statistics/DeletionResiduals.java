package dev.tilechol.solver.statistics;

import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.LinearSolverFactory_DDRM;

/**
 * The errors of predicting a few rows from all the others, from the factor of all the rows.
 *
 * <p>With P = A⁻¹ - A⁻¹X (XᵀA⁻¹X)⁻¹ XᵀA⁻¹, the errors at the rows g are (P_gg)⁻¹ (P z)_g, and their
 * covariance is (P_gg)⁻¹. That is universal kriging with the trend estimated without g (Dubrule).
 */
final class DeletionResiduals {
  /** Where the trend leaves less than this share of A⁻¹, the difference P has too few digits. */
  private static final double LEAST_SHARE = 1e-3;

  /** W = L⁻ᵀQ, so that P = A⁻¹ - W Wᵀ. */
  private final double[][] w;

  private final double[] pz;

  /** Each row's value less its prediction, and the variance of that. */
  @SuppressWarnings("ArrayRecordComponent")
  record HeldOutErrors(double[] errors, double[] variances) {}

  DeletionResiduals(Posterior whole) {
    ColumnQr basis = whole.gls().basis();
    w = whole.factor().solveLTransposed(basis.columns().toArray(double[][]::new));
    // A solve is more accurate than L alone. It leaves a little of the trend: W Wᵀ r = W R⁻ᵀ Xᵀ A⁻¹
    // r.
    double[] solved = whole.factor().solve(whole.gls().residuals());
    double[] rest =
        basis.solveTransposed(
            whole.trend().columns(whole.trend().sample().sites()).stream()
                .mapToDouble(x -> Vectors.dot(Vectors.of(x, solved.length), solved))
                .toArray());
    for (int j = 0; j < rest.length; j++) {
      Vectors.addScaled(-rest[j], w[j], solved);
    }
    pz = solved;
  }

  /** Given the rows' block of A⁻¹. Empty if the other rows hardly determine their trend. */
  Optional<HeldOutErrors> at(int[] rows, double[] inverseBlock) {
    int m = rows.length;
    var p = DMatrixRMaj.wrap(m, m, inverseBlock.clone());
    for (double[] column : w) {
      var part = DMatrixRMaj.wrap(m, 1, Vectors.pick(column, rows));
      CommonOps_DDRM.multAddTransB(-1, part, part, p);
    }
    DMatrixRMaj margin = p.copy();
    Vectors.addScaled(-LEAST_SHARE, inverseBlock, margin.data);
    var covariance = new DMatrixRMaj(m, m);
    if (!invert(margin, covariance) || !invert(p, covariance)) {
      return Optional.empty();
    }
    var errors = new DMatrixRMaj(m, 1);
    CommonOps_DDRM.mult(covariance, DMatrixRMaj.wrap(m, 1, Vectors.pick(pz, rows)), errors);
    return Optional.of(new HeldOutErrors(errors.data, Vectors.of(k -> covariance.get(k, k), m)));
  }

  /** Whether the matrix, which it overwrites, is positive definite. */
  private static boolean invert(DMatrixRMaj matrix, DMatrixRMaj inverse) {
    var cholesky = LinearSolverFactory_DDRM.chol(matrix.numRows);
    if (!cholesky.setA(matrix)) {
      return false;
    }
    cholesky.invert(inverse);
    return true;
  }
}
