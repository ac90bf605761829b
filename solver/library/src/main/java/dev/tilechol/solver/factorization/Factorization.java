package dev.tilechol.solver.factorization;

import dev.tilechol.solver.api.Accuracy;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.api.TileStatistics;
import dev.tilechol.tlr.dense.Matrix;
import java.nio.file.Path;

/**
 * A square root L of a matrix A ≈ L Lᵀ, where A is the user's matrix in the {@link #order} of this
 * factorization and scaled so that its diagonal is 1, or its field has variance 1. L need not be
 * triangular.
 *
 * <p>Calls are collective, and come from one thread at a time. They leave their arguments as they
 * are. Those that need A throw {@link IllegalStateException} if the factor was loaded without it.
 */
public interface Factorization {
  FactorizationKind kind();

  RowOrder order();

  /** log det L Lᵀ. */
  double logDeterminant();

  TileStatistics tiles();

  /** Returns L X. */
  Matrix multiplyL(Matrix x);

  /** Returns L⁻¹ X. */
  Matrix solveL(Matrix x);

  /** Returns L⁻ᵀ X. */
  Matrix solveLTransposed(Matrix x);

  /** Returns A⁻¹ B, as accurately as this kind of factorization promises. */
  Matrix solve(Matrix b);

  /** Returns A X, with the true A. */
  Matrix multiplyA(Matrix x);

  /** Projects sites, in the space of A's points, on columns that {@link #solveL} gave. */
  Projection project(double[][] siteAxes, Matrix whitened);

  /** The {@link Projection#products} alone, which take far less work. */
  double[][] products(double[][] siteAxes, Matrix whitened);

  /** Measures the factor against A when first asked; a loaded one gives what was saved. */
  Accuracy accuracy();

  /** The error that the log-determinant brings to a log-likelihood, which is half of its own. */
  LikelihoodError determinantError();

  /** The error of a whole log-likelihood, given the one column L⁻¹(z - mean). */
  LikelihoodError likelihoodError(Matrix whitenedResidual);

  /** The {@link LikelihoodError#quadraticCorrection} alone. */
  default double quadraticCorrection(Matrix whitenedResidual) {
    return 0;
  }

  /** Writes the factor and its accuracy, whole or not at all. */
  void save(Path file);
}
