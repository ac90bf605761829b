package dev.tilechol.solver.api;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.inputs.api.SymmetricMatrix;
import java.nio.file.Path;
import java.util.ServiceLoader;
import org.ejml.data.DMatrix;

/**
 * Factors symmetric positive definite matrices, on its own worker threads and ranks.
 *
 * <p>Within one process any thread may call a solver and its factors; the calls take turns, and
 * each uses all the workers. Across processes every call is collective: each process makes the same
 * calls with the same arguments, in the same order, and gets the same results. Any call may then
 * throw {@link RankFailureException}.
 */
public interface Solver extends AutoCloseable {
  /** Starts from the defaults, which suit most problems. */
  static SolverBuilder builder() {
    return ServiceLoader.load(SolverBuilder.class, Solver.class.getClassLoader())
        .findFirst()
        .orElseThrow();
  }

  /**
   * Factors a matrix. A covariance over points is much the fastest kind, since its geometry tells
   * which tiles need not be formed. The factor keeps the matrix, which must not change.
   *
   * @throws NotPositiveDefiniteException if it is indefinite, or singular in double precision
   * @throws LimitException if a factor that is accurate enough does not fit in memory
   * @throws BadInputException if an entry is not finite, the matrix is seen not to be symmetric,
   *     the accuracy that was asked for is out of reach, or the processes hold different data
   */
  Cholesky factor(SymmetricMatrix matrix);

  /**
   * Factors a copy of an EJML matrix, dense or sparse.
   *
   * @throws BadInputException if it is not square and symmetric
   * @see #factor(SymmetricMatrix)
   */
  Cholesky factor(DMatrix matrix);

  /**
   * Predicts the memory and time of a first attempt at factoring, from a sample of the tiles.
   *
   * @throws LimitException if the heap cannot even hold the sample
   */
  Estimate estimate(SymmetricMatrix matrix);

  /**
   * Reads a factor that {@link Cholesky#save} wrote, on any number of ranks.
   *
   * @throws BadInputException if the file is missing, damaged or not a factor
   * @throws LimitException if the factor does not fit in memory
   */
  Cholesky load(Path file);

  /**
   * Reads a factor and joins it to its matrix again, which {@link Cholesky#solveRefined} needs.
   *
   * @throws BadInputException also if the file holds the factor of another matrix
   */
  Cholesky load(Path file, SymmetricMatrix matrix);

  /** The number of processes that work together: 1 unless a launcher started several. */
  int processCount();

  /** This process's place among them, from 0. Process 0 writes the files. */
  int processRank();

  /**
   * Closes the factors and stops the threads, or cancels the call in progress, which then does so.
   * Harmless if repeated.
   */
  @Override
  void close();
}
