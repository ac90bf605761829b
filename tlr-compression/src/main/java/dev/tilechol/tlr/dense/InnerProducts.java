package dev.tilechol.tlr.dense;

import dev.tilechol.tlr.simd.Kernels;
import dev.tilechol.tlr.simd.Simd;

/** C += alpha Aᵀ B for tall A and B, with vectors running down the columns; nothing is packed. */
final class InnerProducts {
  private static final Kernels KERNELS = Simd.KERNELS;
  private static final int LANES = KERNELS.lanes();
  private static final int SIDE = Kernels.COLUMNS;

  /** Rows in one pass. */
  private static final int DEPTH = 1024;

  /** Columns of B in one pass: they stay in the second-level cache while A streams by. */
  private static final int WIDTH = 48;

  private InnerProducts() {}

  static void add(double alpha, Matrix a, Matrix b, Matrix c, Workspace work) {
    if (c.columns() == 1) {
      for (int i = 0; i < c.rows(); i++) {
        c.data()[c.index(i, 0)] +=
            alpha * KERNELS.dot(a.rows(), a.data(), a.index(0, i), b.data(), b.index(0, 0));
      }
      return;
    }
    int whole = a.rows() - a.rows() % LANES;
    for (int p = 0; p < whole; p += DEPTH) {
      for (int first = 0; first < c.columns(); first += WIDTH) {
        int end = Math.min(c.columns(), first + WIDTH);
        for (int i = 0; i < c.rows(); i += SIDE) {
          for (int j = first; j < end; j += SIDE) {
            KERNELS.dots(
                Math.min(DEPTH, whole - p),
                a.data(),
                a.index(p, i),
                a.stride(),
                a.index(p, c.rows() - 1),
                b.data(),
                b.index(p, j),
                b.stride(),
                b.index(p, end - 1),
                work.laneSums);
            addLanes(alpha, work.laneSums, c, i, j);
          }
        }
      }
    }
    int rest = a.rows() - whole;
    if (rest > 0) {
      long mark = work.mark();
      Matrix lastRows = work.matrix(a.columns(), rest).assignTransposed(a.rowRange(whole, rest));
      PanelProducts.add(alpha, lastRows, b.rowRange(whole, rest), false, c, work);
      work.release(mark);
    }
  }

  private static void addLanes(
      double alpha, double[] sums, Matrix c, int firstRow, int firstColumn) {
    int rows = Math.min(SIDE, c.rows() - firstRow);
    int columns = Math.min(SIDE, c.columns() - firstColumn);
    double[] data = c.data();
    for (int j = 0; j < columns; j++) {
      for (int i = 0; i < rows; i++) {
        int at = (i + SIDE * j) * LANES;
        double sum = sums[at];
        for (int lane = 1; lane < LANES; lane++) {
          sum += sums[at + lane];
        }
        data[c.index(firstRow + i, firstColumn + j)] += alpha * sum;
      }
    }
  }
}
