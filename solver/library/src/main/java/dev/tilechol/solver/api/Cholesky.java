package dev.tilechol.solver.api;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.instrumentation.api.Analysis;
import java.nio.file.Path;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;

/**
 * A factorization A ≈ L Lᵀ, valid until it or its solver is closed.
 *
 * <p>Vectors are in the order of the matrix's own rows. L is a square root of A, which need not be
 * triangular in that order. Several vectors at once, as {@code columns[c][row]}, cost much less
 * than one at a time. A vector of the wrong length, or with an entry that is not finite, gets a
 * {@link BadInputException}.
 *
 * <p>After closing, the methods that need L throw {@link IllegalStateException}; the figures, such
 * as {@link #logDeterminant()}, stay.
 */
public interface Cholesky extends AutoCloseable {
  /** The number of rows. */
  int size();

  /** The natural logarithm of the determinant of A. */
  double logDeterminant();

  /** Returns A⁻¹ b. */
  default double[] solve(double[] b) {
    return solve(new double[][] {b})[0];
  }

  /** Returns A⁻¹ b for each column b. */
  double[][] solve(double[][] columns);

  /** Returns A⁻¹ B. */
  DMatrixRMaj solve(DMatrixRMaj b);

  /**
   * Solves against the true matrix, to the accuracy that double precision allows, by conjugate
   * gradients with this factor as the preconditioner. Each step evaluates all of A.
   *
   * @throws IllegalStateException if the factor was loaded without its matrix
   */
  Refinement solveRefined(double[][] columns);

  /** Returns L z, which has covariance A when z is independent standard noise. */
  default double[] multiplyL(double[] z) {
    return multiplyL(new double[][] {z})[0];
  }

  /** Returns L z for each column z. */
  double[][] multiplyL(double[][] columns);

  /** Returns L⁻¹ b, whose squared norm is bᵀ A⁻¹ b. */
  default double[] solveL(double[] b) {
    return solveL(new double[][] {b})[0];
  }

  /** Returns L⁻¹ b for each column b. */
  double[][] solveL(double[][] columns);

  /** Returns L⁻ᵀ y. */
  default double[] solveLTransposed(double[] y) {
    return solveLTransposed(new double[][] {y})[0];
  }

  /** Returns L⁻ᵀ y for each column y. */
  double[][] solveLTransposed(double[][] columns);

  /** How close L Lᵀ is to A, as measured after the factorization. */
  Accuracy accuracy();

  /** Which factorization made it: nested or flat. */
  FactorizationKind factorization();

  /** What the factor is made of, over all ranks. */
  TileStatistics tiles();

  /** What the factorization took; empty for a factor that was loaded. */
  Optional<RunStatistics> run();

  /** What bounded each phase of the factorization; empty for a factor that was loaded. */
  Optional<Analysis> analysis();

  /**
   * Writes the factor for {@link Solver#load}, whole or not at all.
   *
   * @throws BadInputException if the file cannot be written
   * @throws LimitException if the disk is full
   */
  void save(Path file);

  /** Frees the tiles. Harmless if repeated. */
  @Override
  void close();
}
