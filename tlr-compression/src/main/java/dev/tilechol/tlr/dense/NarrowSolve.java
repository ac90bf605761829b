package dev.tilechol.tlr.dense;

import static dev.tilechol.tlr.simd.Kernels.STRIP;

import dev.tilechol.tlr.simd.Simd;

/**
 * X ← L⁻¹ X for a large L and a few columns, where reading L takes most of the time. A strip of its
 * columns is read from top to bottom, which the processor fetches ahead; panels cut across too
 * many.
 */
final class NarrowSolve {
  private static final int MOST_COLUMNS = 6;

  /** A smaller triangle stays in the second-level cache. */
  private static final int LEAST_SIZE = 384;

  /** So many rows of a strip stay in the first-level cache for all columns of X. */
  private static final int ROWS_AT_ONCE = 128;

  private NarrowSolve() {}

  static boolean suits(Triangle l, Matrix x) {
    return x.columns() <= MOST_COLUMNS && l.size() >= LEAST_SIZE;
  }

  static void solve(Triangle l, Matrix x, Workspace work) {
    for (int first = 0; first < l.size(); first += STRIP) {
      int rows = l.size() - first;
      int corner = first % Triangle.WIDTH;
      Matrix strip =
          l.block(first / Triangle.WIDTH).block(corner, corner, rows, Math.min(STRIP, rows));
      Matrix open = x.rowRange(first, rows);
      for (int j = 0; j < x.columns(); j++) {
        substitute(strip, open.data(), open.index(0, j));
      }
      subtractBelow(strip, open);
    }
    work.addFlops((long) l.size() * l.size() * x.columns());
  }

  /** Solves with the square at the top of a strip. */
  private static void substitute(Matrix strip, double[] x, int at) {
    double[] l = strip.data();
    int width = strip.columns();
    for (int p = 0; p < width; p++) {
      int column = strip.index(0, p);
      double solved = x[at + p] / l[column + p];
      x[at + p] = solved;
      for (int i = p + 1; i < width; i++) {
        x[at + i] -= solved * l[column + i];
      }
    }
  }

  private static void subtractBelow(Matrix strip, Matrix x) {
    for (int i = STRIP; i < strip.rows(); i += ROWS_AT_ONCE) {
      int rows = Math.min(ROWS_AT_ONCE, strip.rows() - i);
      int from = strip.index(i, 0);
      for (int j = 0; j < x.columns(); j++) {
        int top = x.index(0, j);
        Simd.KERNELS.subtractStrip(
            rows, strip.data(), from, strip.stride(), x.data(), top, top + i);
      }
    }
  }
}
