package dev.tilechol.tlr.block;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.simd.Simd;
import java.util.Arrays;

/**
 * An interpolative decomposition, A(redundant, :) ≈ weights A(skeleton, :). It comes from
 * Gauss-Jordan elimination on the largest columns, a panel of them at a time.
 *
 * @param skeleton the rows that stand for all, in ascending order
 * @param redundant the other rows, in ascending order
 * @param weights a padded block in scratch space
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier that is neither compared nor changed.
public record RowInterpolation(int[] skeleton, int[] redundant, Matrix weights) {
  private static final int PANEL = 12;

  /** A panel ends when its columns' squared norms have fallen to this share of the greatest. */
  private static final double LEAST_SHARE = 1e-3;

  /** Spoils A. The Frobenius norm of the error is at most the tolerance, to rounding. */
  public static RowInterpolation of(Matrix a, double tolerance, Workspace work) {
    var elimination = new Elimination(a, tolerance, work);
    while (elimination.count < a.rows() && elimination.measure()) {
      elimination.eliminatePanel();
    }
    return elimination.result();
  }

  private static final class Elimination {
    private final Workspace work;
    private final int m;
    private final double allowed;

    /** What the pivots so far leave of A's columns, less those that are too small to matter. */
    private Matrix residual;

    /** Column j is 1 in row {@code pivots[j]}, and 0 in the other pivots' rows. */
    private final Matrix basis;

    private final int[] pivots;
    private final double[] squares;
    private double dropped;
    private int count;

    Elimination(Matrix a, double tolerance, Workspace work) {
      this.work = work;
      m = a.rows();
      allowed = tolerance * tolerance;
      residual = a;
      pivots = new int[Math.min(m, a.columns())];
      basis = work.padded(m, pivots.length);
      squares = new double[a.columns()];
      Blocks.clearPadding(a);
    }

    /** Takes the columns' norms, drops the tiny ones, and tells whether the rest is too large. */
    boolean measure() {
      int n = residual.columns();
      Simd.BLOCKS.squaredNorms(
          residual.stride(), n, residual.data(), residual.index(0, 0), squares);
      for (int j = n - 1; j >= 0; j--) {
        if (squares[j] <= allowed / 8 / squares.length) {
          dropped += squares[j];
          squares[j] = squares[--n];
          copyColumn(residual, n, residual, j);
        }
      }
      residual = residual.columnRange(0, n);
      return count < pivots.length && dropped + Simd.BLOCKS.sum(n, squares, 0) > allowed;
    }

    void eliminatePanel() {
      long mark = work.mark();
      int n = residual.columns();
      double greatest = squares[Simd.BLOCKS.largest(n, squares, 0)];
      int[] chosen = new int[Math.min(PANEL, n)];
      for (int j = 0; j < chosen.length; j++) {
        chosen[j] = Simd.BLOCKS.largest(n, squares, 0);
        squares[chosen[j]] = 0;
      }
      Matrix panel = Blocks.columns(residual, chosen, work);
      Matrix pivotColumn = work.padded(m, 1);
      int first = count;
      for (int taken = 0; taken < chosen.length && count < pivots.length; taken++) {
        Simd.BLOCKS.squaredNorms(
            panel.stride(), chosen.length - taken, panel.data(), panel.index(0, taken), squares);
        int best = Simd.BLOCKS.largest(chosen.length - taken, squares, 0);
        if (taken > 0 && squares[best] <= Math.max(LEAST_SHARE * greatest, allowed / 16)) {
          break;
        }
        copyColumn(panel, taken + best, pivotColumn, 0);
        copyColumn(panel, taken, panel, taken + best);
        int row = Simd.BLOCKS.largest(m, pivotColumn.data(), pivotColumn.index(0, 0));
        Blocks.scale(pivotColumn, 0, 1 / pivotColumn.get(row, 0));
        pivotColumn.set(row, 0, 1);
        pivots[count++] = row;
        clearRows(panel, pivotColumn, new int[] {row});
        copyColumn(pivotColumn, 0, panel, taken);
      }
      Matrix added =
          Blocks.copy(panel.columnRange(0, count - first), basis.columnRange(first, count - first));
      int[] rows = Arrays.copyOfRange(pivots, first, count);
      clearRows(basis.columnRange(0, first), added, rows);
      clearRows(residual, added, rows);
      work.release(mark);
    }

    /** C -= V C(rows, :), where V(rows, :) = I. */
    private void clearRows(Matrix c, Matrix v, int[] rows) {
      long mark = work.mark();
      Matrix part = work.padded(rows.length, c.columns());
      BlockProducts.add(v, Blocks.select(-1, c, rows, Blocks.all(c.columns()), part), c, work);
      work.release(mark);
    }

    private static void copyColumn(Matrix from, int j, Matrix to, int into) {
      System.arraycopy(from.data(), from.index(0, j), to.data(), to.index(0, into), from.stride());
    }

    RowInterpolation result() {
      int[] columnOfRow = new int[m];
      for (int j = 0; j < count; j++) {
        columnOfRow[pivots[j]] = j + 1;
      }
      int[] skeleton = new int[count];
      int[] columns = new int[count];
      int[] redundant = new int[m - count];
      for (int i = 0, k = 0; i < m; i++) {
        if (columnOfRow[i] == 0) {
          redundant[i - k] = i;
        } else {
          columns[k] = columnOfRow[i] - 1;
          skeleton[k++] = i;
        }
      }
      Matrix weights = work.padded(redundant.length, count);
      return new RowInterpolation(
          skeleton, redundant, Blocks.select(1, basis, redundant, columns, weights));
    }
  }
}
