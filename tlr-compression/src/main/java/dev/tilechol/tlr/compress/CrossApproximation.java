package dev.tilechol.tlr.compress;

import dev.tilechol.tlr.dense.Gemm;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.util.List;

/**
 * Approximates a smooth block by X Yᵀ from a few of its rows and columns, with partial pivoting.
 * That alone can stop too early, so it ends only when the landmark rows and columns agree.
 */
final class CrossApproximation {
  private static final int MOST_COLUMNS = 160;

  /** This many landmarks are at distinct places, if there are so many places. */
  private static final int SURE_WITNESSES = 8;

  private static final double SUDDEN_FALL = 30;

  private final BlockSource block;
  private final BlockSource transposed;
  private final Matrix x;
  private final Matrix y;
  private int count;
  private double largest;
  private double lastLarge;
  private double error;

  /** Takes room for X and Y from the workspace. */
  CrossApproximation(BlockSource block, Workspace work) {
    this.block = block;
    transposed = block.transposed();
    int limit = Math.min(MOST_COLUMNS, Math.min(block.rows(), block.columns()) / 3);
    x = work.matrix(block.rows(), limit);
    y = work.matrix(block.columns(), limit);
  }

  /** The entries of that room. */
  long room() {
    return (long) (x.rows() + y.rows()) * x.columns();
  }

  Matrix x() {
    return x.columnRange(0, count);
  }

  Matrix y() {
    return y.columnRange(0, count);
  }

  /** About the block's Frobenius norm. */
  double norm() {
    return largest;
  }

  /** The estimated Frobenius norm of the error. */
  double error() {
    return error;
  }

  /** Returns whether the error came within {@code allowed} with few enough columns to pay. */
  boolean run(BlockSource.Landmarks landmarks, double allowed, Workspace work) {
    long mark = work.mark();
    var columns = new Witnesses(block, landmarks.columns(), x, y, work);
    var rows = new Witnesses(transposed, landmarks.rows(), y, x, work);
    try {
      while (true) {
        double byColumns = columns.estimateError();
        double byRows = rows.estimateError();
        error = Math.max(byColumns, byRows);
        if (error <= target(allowed)) {
          return !mayHaveSpentWitnesses(allowed);
        }
        int row =
            byColumns >= byRows
                ? columns.residual.largestInColumn(columns.worst)
                : landmarks.rows().get(rows.worst);
        int before = count;
        if (!addCrosses(row, allowed, work) || count == before) {
          return false;
        }
      }
    } finally {
      work.release(mark);
    }
  }

  /**
   * A landmark that has been a pivot agrees exactly, and so do its repeats. Where few places are
   * distinct, all may be spent that way, and the error then seems to fall to nothing at one step.
   */
  private boolean mayHaveSpentWitnesses(double allowed) {
    return count > SURE_WITNESSES
        && error <= Roundoff.of(largest)
        && lastLarge > SUDDEN_FALL * target(allowed);
  }

  private double target(double allowed) {
    return Math.max(allowed, 4 * Roundoff.of(largest));
  }

  /** Adds crosses from a row on, until one is small; false if the room ran out first. */
  private boolean addCrosses(int row, double allowed, Workspace work) {
    while (count < x.columns()) {
      Matrix across = residualColumn(transposed, row, y, x, work);
      int column = across.largestInColumn(0);
      double pivot = across.get(column, 0);
      if (Math.abs(pivot) < Double.MIN_NORMAL) {
        return true;
      }
      across.scale(1 / pivot);
      Matrix down = residualColumn(block, column, x, y, work);
      double size = Math.sqrt(down.squaredNorm() * across.squaredNorm());
      largest = Math.max(largest, size);
      count++;
      if (size <= target(allowed)) {
        return true;
      }
      lastLarge = size;
      double onPivot = down.get(row, 0);
      down.set(row, 0, 0);
      int next = down.largestInColumn(0);
      down.set(row, 0, onPivot);
      row = next;
    }
    return false;
  }

  /** Puts column j of source - left rightᵀ in the next free column of left. */
  private Matrix residualColumn(
      BlockSource source, int j, Matrix left, Matrix right, Workspace work) {
    Matrix column = left.column(count);
    source.fill(0, j, column);
    Gemm.addOuter(-1, left.columnRange(0, count), right.block(j, 0, 1, count), column, work);
    return column;
  }

  /** Chosen columns of source - left rightᵀ, kept up to date on request. */
  private final class Witnesses {
    private final List<Integer> indices;
    private final Matrix left;
    private final Matrix right;
    private final Matrix residual;
    private final Workspace work;
    private int applied;
    private int worst;

    Witnesses(
        BlockSource source, List<Integer> indices, Matrix left, Matrix right, Workspace work) {
      this.work = work;
      this.indices = indices;
      this.left = left;
      this.right = right;
      residual = work.matrix(source.rows(), indices.size());
      for (int j = 0; j < indices.size(); j++) {
        source.fill(0, indices.get(j), residual.column(j));
      }
    }

    double estimateError() {
      int fresh = count - applied;
      long mark = work.mark();
      Matrix weights = work.matrix(fresh, indices.size());
      for (int j = 0; j < indices.size(); j++) {
        weights.column(j).assignTransposed(right.block(indices.get(j), applied, 1, fresh));
      }
      Gemm.add(-1, left.columnRange(applied, fresh), weights, residual, work);
      work.release(mark);
      applied = count;
      double sum = 0;
      double greatest = -1;
      for (int j = 0; j < indices.size(); j++) {
        double square = residual.squaredNorm(j);
        sum += square;
        if (square > greatest) {
          greatest = square;
          worst = j;
        }
      }
      return Math.sqrt(sum * right.rows() / indices.size());
    }
  }
}
