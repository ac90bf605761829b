package dev.tilechol.tlr.block;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.simd.BlockKernels;
import dev.tilechol.tlr.simd.Simd;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Copies of padded blocks and of their parts. Results lie in scratch space. */
public final class Blocks {
  private static final BlockKernels KERNELS = Simd.BLOCKS;

  private static volatile int[] counting = IntStream.range(0, 1024).toArray();

  private Blocks() {}

  /** The indices from 0 on, at least n of them: the choice of everything. Do not change them. */
  public static int[] all(int n) {
    int[] indices = counting;
    if (indices.length < n) {
      // Threads that race here make equal arrays.
      indices = IntStream.range(0, 2 * n).toArray();
      counting = indices;
    }
    return indices;
  }

  /** Zeros, in the padding too. */
  public static Matrix zeros(int rows, int columns, Workspace work) {
    return clear(work.padded(rows, columns));
  }

  /** Clears a block with its padding, and returns it. */
  public static Matrix clear(Matrix a) {
    Arrays.fill(a.data(), a.index(0, 0), a.index(0, a.columns()), 0);
    return a;
  }

  /** Copies a block to another of its shape, and returns that. */
  public static Matrix copy(Matrix a, Matrix into) {
    System.arraycopy(
        a.data(), a.index(0, 0), into.data(), into.index(0, 0), a.stride() * a.columns());
    return into;
  }

  /** alpha A(:, picks), for the first {@code count} picks. */
  public static Matrix columns(double alpha, Matrix a, int[] picks, int count, Workspace work) {
    Matrix c = work.padded(a.rows(), count);
    KERNELS.gather(
        c.stride(),
        count,
        alpha,
        a.data(),
        a.index(0, 0),
        a.stride(),
        picks,
        c.data(),
        c.index(0, 0),
        c.stride());
    return c;
  }

  /** A(:, picks). */
  public static Matrix columns(Matrix a, int[] picks, Workspace work) {
    return columns(1, a, picks, picks.length, work);
  }

  /** C(:, picks) = A. */
  public static void setColumns(Matrix a, int[] picks, Matrix c) {
    scatter(false, a, picks, c);
  }

  /** C(:, picks) += A. */
  public static void addColumns(Matrix a, int[] picks, Matrix c) {
    scatter(true, a, picks, c);
  }

  private static void scatter(boolean add, Matrix a, int[] picks, Matrix c) {
    KERNELS.scatter(
        a.stride(),
        a.columns(),
        add,
        a.data(),
        a.index(0, 0),
        a.stride(),
        picks,
        c.data(),
        c.index(0, 0),
        c.stride());
  }

  /** C = alpha A(rows, columns), with as many of the indices as C takes; returns C. */
  public static Matrix select(double alpha, Matrix a, int[] rows, int[] columns, Matrix c) {
    KERNELS.select(
        c.rows(),
        c.columns(),
        alpha,
        a.data(),
        a.index(0, 0),
        rows,
        1,
        columns,
        a.stride(),
        c.data(),
        c.index(0, 0),
        c.stride());
    return c;
  }

  /** C = alpha Aᵀ(rows, columns), with as many of the indices as C takes; returns C. */
  public static Matrix selectTransposed(
      double alpha, Matrix a, int[] rows, int[] columns, Matrix c) {
    KERNELS.select(
        c.rows(),
        c.columns(),
        alpha,
        a.data(),
        a.index(0, 0),
        rows,
        a.stride(),
        columns,
        1,
        c.data(),
        c.index(0, 0),
        c.stride());
    return c;
  }

  /** Aᵀ. */
  public static Matrix transposed(Matrix a, Workspace work) {
    int[] all = all(Math.max(a.rows(), a.columns()));
    return selectTransposed(1, a, all, all, work.padded(a.columns(), a.rows()));
  }

  /** Copies the lower triangle to the upper one. */
  public static void mirror(Matrix a) {
    int[] all = all(a.rows());
    for (int j = 1; j < a.rows(); j++) {
      KERNELS.select(
          j, 1, 1, a.data(), a.index(j, 0), all, a.stride(), all, 0, a.data(), a.index(0, j), 0);
    }
  }

  /** Multiplies column j, with its padding. */
  public static void scale(Matrix a, int j, double factor) {
    int at = a.index(0, j);
    KERNELS.gather(a.stride(), 1, factor, a.data(), at, 0, all(1), a.data(), at, 0);
  }

  /** The square of the Frobenius norm. It clears the padding. */
  public static double squaredNorm(Matrix a) {
    clearPadding(a);
    return Simd.KERNELS.dot(
        a.stride() * a.columns(), a.data(), a.index(0, 0), a.data(), a.index(0, 0));
  }

  /** Scales each column to norm 1, unless it is zero. */
  public static void normalizeColumns(Matrix a) {
    double[] squares = new double[a.columns()];
    clearPadding(a);
    KERNELS.squaredNorms(a.stride(), a.columns(), a.data(), a.index(0, 0), squares);
    for (int j = 0; j < squares.length; j++) {
      scale(a, j, squares[j] > 0 ? 1 / Math.sqrt(squares[j]) : 0);
    }
  }

  static void clearPadding(Matrix a) {
    KERNELS.clear(a.stride() - a.rows(), a.columns(), a.data(), a.index(a.rows(), 0), a.stride());
  }

  /** C -= A. */
  public static void subtract(Matrix a, Matrix c) {
    Simd.KERNELS.addScaled(
        a.stride() * a.columns(), -1, a.data(), a.index(0, 0), c.data(), c.index(0, 0));
  }

  /** The squared norm of each row. */
  public static double[] rowSquares(Matrix a) {
    double[] sums = new double[a.stride()];
    KERNELS.addRowSquares(a.stride(), a.columns(), a.data(), a.index(0, 0), sums);
    return Arrays.copyOf(sums, a.rows());
  }

  /** The mean square of each row. */
  public static double[] rowMeanSquares(Matrix a) {
    double[] means = rowSquares(a);
    Arrays.setAll(means, i -> means[i] / a.columns());
    return means;
  }

  /** Multiplies each row by its factor. */
  public static void scaleRows(Matrix a, double[] factors) {
    for (int j = 0; j < a.columns(); j++) {
      for (int i = 0; i < factors.length; i++) {
        a.data()[a.index(i, j)] *= factors[i];
      }
    }
  }
}
