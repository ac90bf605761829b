package dev.tilechol.tlr.dense;

import dev.tilechol.tlr.simd.Simd;

/**
 * Triangular solves, in place. They substitute rather than multiply by inverted blocks, which would
 * lose accuracy on the nearly singular tiles of smooth covariances.
 */
public final class Trsm {
  private static final int UNBLOCKED = 32;
  private static final int PANEL = PanelProducts.ROWS;

  private static final int COLUMN_GRAIN = 16;

  /** Columns in one product: too few to be packed, so any range of them is summed alike. */
  private static final int COLUMNS_AT_ONCE =
      (PanelProducts.PACK_FROM_COLUMNS - 1) / COLUMN_GRAIN * COLUMN_GRAIN;

  private Trsm() {}

  /** X ← L⁻¹ X. */
  public static void solve(Triangle l, Matrix x, Workspace work) {
    x.requireShape(l.size(), x.columns());
    if (NarrowSolve.suits(l, x)) {
      NarrowSolve.solve(l, x, work);
      return;
    }
    work.forRanges(
        x.columns(),
        COLUMN_GRAIN,
        (long) l.size() * l.size() * x.columns(),
        (first, count, own) -> {
          for (int p = 0; p < l.blockCount(); p++) {
            Matrix below = l.below(p);
            for (int j = first; j < first + count; j += COLUMNS_AT_ONCE) {
              Matrix columns = x.columnRange(j, Math.min(COLUMNS_AT_ONCE, first + count - j));
              Matrix solved = columns.rowRange(p * Triangle.WIDTH, below.columns());
              solveLeft(l.top(p), solved, own);
              Gemm.add(
                  -1, below, solved, columns.rowRange(l.size() - below.rows(), below.rows()), own);
            }
          }
        });
  }

  /** X ← L⁻ᵀ X. */
  public static void solveTransposed(Triangle l, Matrix x, Workspace work) {
    x.requireShape(l.size(), x.columns());
    for (int p = l.blockCount() - 1; p >= 0; p--) {
      Matrix below = l.below(p);
      Matrix top = l.top(p);
      Matrix open = x.rowRange(p * Triangle.WIDTH, top.rows());
      Gemm.addInner(-1, below, x.rowRange(l.size() - below.rows(), below.rows()), open, work);
      for (int j = 0; j < open.columns(); j++) {
        for (int i = top.rows() - 1; i >= 0; i--) {
          double known =
              Simd.KERNELS.dot(
                  top.rows() - i - 1,
                  top.data(),
                  top.index(i + 1, i),
                  open.data(),
                  open.index(i + 1, j));
          open.set(i, j, (open.get(i, j) - known) / top.get(i, i));
        }
      }
      work.addFlops((long) top.rows() * top.rows() * x.columns());
    }
  }

  /** X ← X L⁻ᵀ. */
  public static void solveRight(Triangle l, Matrix x, Workspace work) {
    x.requireShape(x.rows(), l.size());
    work.forRanges(
        x.rows(),
        PANEL,
        (long) l.size() * l.size() * x.rows(),
        (first, count, own) -> {
          for (int p = 0; p < l.blockCount(); p++) {
            Matrix below = l.below(p);
            Matrix solved = x.block(first, p * Triangle.WIDTH, count, below.columns());
            solveRight(l.top(p), solved, own);
            Gemm.addOuter(
                -1,
                solved,
                below,
                x.block(first, l.size() - below.rows(), count, below.rows()),
                own);
          }
        });
  }

  /** X ← L⁻¹ X for a small square L; the transposed rows of X fill the vectors. */
  private static void solveLeft(Matrix l, Matrix x, Workspace work) {
    for (int first = 0; first < l.rows(); first += UNBLOCKED) {
      int width = Math.min(UNBLOCKED, l.rows() - first);
      Matrix open = x.rowRange(first, width);
      Gemm.add(-1, l.block(first, 0, width, first), x.rowRange(0, first), open, work);
      for (int j = 0; j < x.columns(); j += PANEL) {
        long mark = work.mark();
        Matrix columns = open.columnRange(j, Math.min(PANEL, x.columns() - j));
        Matrix panel = work.zeros(PANEL, width);
        Matrix rows = panel.rowRange(0, columns.columns()).assignTransposed(columns);
        substitute(l.block(first, first, width, width), panel);
        columns.assignTransposed(rows);
        work.release(mark);
      }
      work.addFlops((long) width * width * x.columns());
    }
  }

  /** X ← X L⁻ᵀ for a small square L. */
  static void solveRight(Matrix l, Matrix x, Workspace work) {
    long flops = (long) l.rows() * l.rows() * x.rows();
    work.addFlops(flops);
    work.forRanges(
        x.rows(),
        PANEL,
        flops,
        (first, count, own) -> {
          long mark = own.mark();
          Matrix panel = own.take(PANEL, l.rows(), PANEL).clear();
          for (int i = first; i < first + count; i += PANEL) {
            Matrix rows = x.rowRange(i, Math.min(PANEL, first + count - i));
            Matrix copy = panel.rowRange(0, rows.rows()).assign(rows);
            substitute(l, panel);
            rows.assign(copy);
          }
          own.release(mark);
        });
  }

  /** X ← X L⁻ᵀ for one panel of rows. */
  private static void substitute(Matrix l, Matrix panel) {
    double[] x = panel.data();
    int stride = panel.stride();
    int n = l.rows();
    for (int j = 0, applied = 0; j < n; j++) {
      if (j % 4 == 0 && j > 0 && j + 4 <= n) {
        Simd.KERNELS.multiply(
            j,
            -1,
            x,
            panel.index(0, 0),
            stride,
            l.data(),
            l.index(j, 0),
            l.stride(),
            1,
            x,
            panel.index(0, j),
            stride);
        applied = j;
      } else if (j % 4 == 0) {
        applied = 0;
      }
      int column = panel.index(0, j);
      if (j > applied) {
        Simd.KERNELS.multiplyColumn(
            j - applied,
            -1,
            x,
            panel.index(0, applied),
            stride,
            l.data(),
            l.index(j, applied),
            l.stride(),
            x,
            column);
      }
      double inverse = 1 / l.get(j, j);
      for (int i = column; i < column + PANEL; i++) {
        x[i] *= inverse;
      }
    }
  }
}
