package dev.tilechol.tlr.compress;

import dev.tilechol.tlr.dense.Gemm;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.simd.Kernels;

/**
 * BᵀB ≈ F Fᵀ with few columns, by Cholesky with diagonal pivoting. Its rounding errors are relative
 * to each column's own norm, so it resolves small columns where B's norms fall steeply.
 */
final class GramRoot {
  private static final int STRIP = 32;

  private GramRoot() {}

  /** F, in scratch space; the trace of BᵀB - F Fᵀ is at most {@code allowedTrace}, to rounding. */
  static Matrix of(Matrix b, double allowedTrace, Workspace work) {
    int n = b.columns();
    // Whole panels of rows spare each small product below its padding.
    int padded = Math.ceilDiv(n, Gemm.ROW_GRAIN) * Gemm.ROW_GRAIN;
    Matrix f = work.zeros(padded, n);
    long mark = work.mark();
    Matrix gram = gram(b, work);
    double[] remaining = new double[n];
    for (int i = 0; i < n; i++) {
      remaining[i] = gram.get(i, i);
    }
    int count = 0;
    for (; count < n; count++) {
      int pivot = 0;
      double trace = 0;
      for (int i = 0; i < n; i++) {
        trace += remaining[i];
        pivot = remaining[i] > remaining[pivot] ? i : pivot;
      }
      if (trace <= allowedTrace) {
        break;
      }
      Matrix column = f.column(count);
      column.rowRange(0, n).assign(gram.column(pivot));
      Gemm.addOuter(-1, f.columnRange(0, count), f.block(pivot, 0, 1, count), column, work);
      double root = Math.sqrt(remaining[pivot]);
      for (int i = 0; i < n; i++) {
        double entry = remaining[i] > 0 ? column.get(i, 0) / root : 0;
        column.set(i, 0, entry);
        remaining[i] = Math.max(0, remaining[i] - entry * entry);
      }
      column.set(pivot, 0, root);
      remaining[pivot] = 0;
    }
    work.release(mark);
    return f.block(0, 0, n, count);
  }

  /** BᵀB: strips of its lower triangle, mirrored. */
  private static Matrix gram(Matrix b, Workspace work) {
    int n = b.columns();
    Matrix gram = work.zeros(n, n);
    work.forRanges(
        n,
        Kernels.COLUMNS,
        (long) b.rows() * n * (n + STRIP),
        (first, count, own) -> {
          for (int j = 0; j < first + count; j += STRIP) {
            int width = Math.min(STRIP, n - j);
            int top = Math.max(first, j);
            int rows = first + count - top;
            Gemm.addInner(
                1,
                b.columnRange(top, rows),
                b.columnRange(j, width),
                gram.block(top, j, rows, width),
                own);
          }
        });
    for (int next = STRIP; next < n; next += STRIP) {
      gram.block(next - STRIP, next, STRIP, n - next)
          .assignTransposed(gram.block(next, next - STRIP, n - next, STRIP));
    }
    return gram;
  }
}
