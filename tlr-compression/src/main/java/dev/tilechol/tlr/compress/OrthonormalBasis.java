package dev.tilechol.tlr.compress;

import dev.tilechol.tlr.dense.Gemm;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.simd.Simd;

/**
 * Orthonormal columns, grown a block at a time by Gram-Schmidt, repeated until they are orthogonal
 * to working precision. New columns may span many orders of magnitude, which rules out Cholesky QR.
 */
final class OrthonormalBasis {
  /** A unit column that shrinks below this squared norm was rounding error within the basis. */
  private static final double VANISHED = 1e-8;

  private Matrix q;
  private final Workspace work;
  private int size;

  /**
   * The mean squared norm that the basis missed of the candidates at first, and of those left at
   * the end, or of the last one; and how many were left.
   */
  record Outcome(double before, double after, int left) {}

  OrthonormalBasis(int rows, int capacity, Workspace work) {
    this.work = work;
    q = work.matrix(rows, capacity);
  }

  int size() {
    return size;
  }

  Matrix columns() {
    return q.columnRange(0, size);
  }

  /** Room for the next candidates. It may take scratch space, which must outlive the basis. */
  Matrix next(int count) {
    if (size + count > q.columns()) {
      Matrix wider = work.matrix(q.rows(), 2 * (size + count));
      wider.columnRange(0, size).assign(columns());
      q = wider;
    }
    return q.columnRange(size, count);
  }

  /**
   * Takes the candidates in {@link #next} in order, until the mean squared norm of what the basis
   * misses of the remaining ones is at most {@code enough}.
   */
  Outcome take(int count, double enough) {
    Matrix block = next(count);
    double[] squares = project(block);
    double before = mean(squares, 0);
    int taken = 0;
    int seen = 0;
    double meanSquare = 0;
    for (; seen < count; seen++) {
      meanSquare = mean(squares, seen);
      if (meanSquare <= enough) {
        break;
      }
      if (squares[seen] > Double.MIN_NORMAL) {
        eliminate(block, seen, taken++, squares);
      }
    }
    size += polish(taken);
    return new Outcome(before, meanSquare, count - seen);
  }

  /** Repeats the orthogonalization until it changes little; returns the columns that survive. */
  private int polish(int count) {
    double least;
    do {
      Matrix block = next(count);
      double[] squares = project(block);
      least = 1;
      count = 0;
      for (int j = 0; j < block.columns(); j++) {
        if (squares[j] > VANISHED) {
          least = Math.min(least, squares[j]);
          eliminate(block, j, count++, squares);
        }
      }
    } while (least < 0.5);
    return count;
  }

  /** Removes from the block what the basis spans; returns the squared norms of its columns. */
  private double[] project(Matrix block) {
    long mark = work.mark();
    Gemm.add(-1, columns(), Gemm.inner(columns(), block, work), block, work);
    work.release(mark);
    double[] squares = new double[block.columns()];
    for (int j = 0; j < squares.length; j++) {
      squares[j] = block.squaredNorm(j);
    }
    return squares;
  }

  /** Normalizes column j, removes it from the later ones, and moves it to column {@code to}. */
  private void eliminate(Matrix block, int j, int to, double[] squares) {
    int rows = block.rows();
    double[] data = block.data();
    int at = block.index(0, j);
    block.column(j).scale(1 / Math.sqrt(squares[j]));
    for (int later = j + 1; later < block.columns(); later++) {
      int other = block.index(0, later);
      double overlap = Simd.KERNELS.dot(rows, data, at, data, other);
      squares[later] = Simd.KERNELS.addScaled(rows, -overlap, data, at, data, other);
    }
    work.addFlops(6L * rows * (block.columns() - j - 1));
    if (to != j) {
      block.column(to).assign(block.column(j));
    }
  }

  private static double mean(double[] values, int from) {
    double sum = 0;
    for (int i = from; i < values.length; i++) {
      sum += values[i];
    }
    return sum / (values.length - from);
  }
}
