package dev.tilechol.solver.factorization;

import dev.tilechol.solver.api.Accuracy;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.api.TileStatistics;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.simd.Simd;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;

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

  /** Returns A X cheaply, about as accurately as L Lᵀ X, once a likelihood has been corrected. */
  Matrix multiplyRoughly(Matrix x);

  /** Projects sites, in the space of A's points, on columns that {@link #solveL} gave. */
  Projection project(double[][] siteAxes, Matrix whitened);

  /** The {@link Projection#products} alone, which take far less work. */
  double[][] products(double[][] siteAxes, Matrix whitened);

  /**
   * The diagonal blocks of A⁻¹ for groups of positions that are each at one place, row by row. They
   * are the inner products of those columns of L⁻¹.
   */
  default double[][] inverseBlocks(int[][] groups) {
    int n = order().size();
    double[][] blocks = new double[groups.length][];
    for (int first = 0, end = 0; first < groups.length; first = end) {
      int count = 0;
      while (end < groups.length && count < RowOrder.batchColumns(n)) {
        count += groups[end++].length;
      }
      int[] positions = Arrays.stream(groups, first, end).flatMapToInt(Arrays::stream).toArray();
      Matrix units = Matrix.zeros(n, count);
      IntStream.range(0, count).forEach(c -> units.set(positions[c], c, 1));
      Matrix y = solveL(units);
      for (int g = first, c = 0; g < end; c += groups[g++].length) {
        int size = groups[g].length;
        blocks[g] = new double[size * size];
        for (int i = 0; i < size * size; i++) {
          blocks[g][i] =
              Simd.KERNELS.dot(
                  n, y.data(), y.index(0, c + i / size), y.data(), y.index(0, c + i % size));
        }
      }
    }
    return blocks;
  }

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
