package dev.tilechol.tlr.dense;

import dev.tilechol.tlr.simd.Kernels;
import dev.tilechol.tlr.simd.Simd;

/** C += alpha A B or alpha A Bᵀ, as blocked loops over the panel kernels. B is read in place. */
final class PanelProducts {
  private static final Kernels KERNELS = Simd.KERNELS;

  /** The rows of one panel. */
  static final int ROWS = KERNELS.panelRows();

  /** Columns of A in one pass: four columns of B this deep stay in the first-level cache. */
  private static final int DEPTH = 384;

  /** Panels of A packed at once: this many stay in the second-level cache. */
  private static final int PACKED_PANELS = 96 / ROWS;

  /** Packing A pays when it is then read for at least this many columns. */
  static final int PACK_FROM_COLUMNS = 100;

  /** Columns of an unpacked A in one pass: a panel this deep stays in the first-level cache. */
  private static final int UNPACKED_DEPTH = 48;

  private PanelProducts() {}

  static void add(double alpha, Matrix a, Matrix b, boolean transposed, Matrix c, Workspace work) {
    int whole = c.rows() - c.rows() % ROWS;
    var right =
        new Operand(
            b.data(), b.index(0, 0), transposed ? b.stride() : 1, transposed ? 1 : b.stride());
    long mark = work.mark();
    wholePanels(alpha, a, whole, right, c, work);
    int rest = c.rows() - whole;
    if (rest > 0) {
      // The last rows are padded to a panel, since masked vectors are slow on some processors.
      Matrix paddedA = work.zeros(ROWS, a.columns());
      Matrix paddedC = work.zeros(ROWS, c.columns());
      paddedA.rowRange(0, rest).assign(a.rowRange(whole, rest));
      paddedC.rowRange(0, rest).assign(c.rowRange(whole, rest));
      wholePanels(alpha, paddedA, ROWS, right, paddedC, work);
      c.rowRange(whole, rest).assign(paddedC.rowRange(0, rest));
    }
    work.release(mark);
  }

  /** Every row is summed in the same order, so the ranges that callers cut change no bit. */
  private static void wholePanels(
      double alpha, Matrix a, int rows, Operand b, Matrix c, Workspace work) {
    if (c.columns() >= PACK_FROM_COLUMNS) {
      packed(alpha, a, rows, b, c, work);
    } else {
      unpacked(alpha, a, rows, b, c);
    }
  }

  /** Each panel of A meets all columns of B before the next is read. */
  private static void unpacked(double alpha, Matrix a, int rows, Operand b, Matrix c) {
    int passes = Math.ceilDiv(a.columns(), UNPACKED_DEPTH);
    for (int pass = 0, p = 0; pass < passes; pass++) {
      int depth = (a.columns() - p) / (passes - pass);
      for (int i = 0; i < rows; i += ROWS) {
        sweep(depth, alpha, a.data(), a.index(i, p), a.stride(), 1, b, p, c, i);
      }
      p += depth;
    }
  }

  private static void packed(
      double alpha, Matrix a, int rows, Operand b, Matrix c, Workspace work) {
    Matrix packed = work.take(ROWS, PACKED_PANELS * Math.min(DEPTH, a.columns()), ROWS);
    for (int p = 0; p < a.columns(); p += DEPTH) {
      int depth = Math.min(DEPTH, a.columns() - p);
      for (int i = 0; i < rows; i += PACKED_PANELS * ROWS) {
        int panels = Math.min(PACKED_PANELS, (rows - i) / ROWS);
        for (int panel = 0; panel < panels; panel++) {
          KERNELS.pack(
              depth,
              a.data(),
              a.index(i + panel * ROWS, p),
              a.stride(),
              packed.data(),
              packed.index(0, panel * depth));
        }
        sweep(depth, alpha, packed.data(), packed.index(0, 0), ROWS, panels, b, p, c, i);
      }
    }
  }

  /** Updates all columns of C, from row i on, with panels of A that follow each other in memory. */
  private static void sweep(
      int depth,
      double alpha,
      double[] a,
      int aAt,
      int lda,
      int panels,
      Operand b,
      int p,
      Matrix c,
      int i) {
    int columns = c.columns();
    for (int j = 0; j < columns; ) {
      boolean wide = j + Kernels.COLUMNS <= columns;
      int bAt = b.at + p * b.down + j * b.across;
      for (int panel = 0; panel < panels; panel++) {
        int from = aAt + panel * depth * ROWS;
        int to = c.index(i + panel * ROWS, j);
        if (wide) {
          KERNELS.multiply(
              depth, alpha, a, from, lda, b.data, bAt, b.down, b.across, c.data(), to, c.stride());
        } else {
          KERNELS.multiplyColumn(depth, alpha, a, from, lda, b.data, bAt, b.down, c.data(), to);
        }
      }
      j += wide ? Kernels.COLUMNS : 1;
    }
  }

  /** B or Bᵀ: entry (p, j) is {@code data[at + p * down + j * across]}. */
  private static final class Operand {
    final double[] data;
    final int at;
    final int down;
    final int across;

    Operand(double[] data, int at, int down, int across) {
      this.data = data;
      this.at = at;
      this.down = down;
      this.across = across;
    }
  }
}
