package dev.tilechol.tlr.dense;

/** Symmetric updates of a diagonal tile. */
public final class Syrk {
  /** Near the diagonal, the update goes in steps of this many rows, so little of it is wasted. */
  private static final int STEP = 32;

  private Syrk() {}

  /** C -= Z Zᵀ. */
  public static void subtract(Matrix z, Triangle c, Workspace work) {
    z.requireShape(c.size(), z.columns());
    subtractFrom(0, z, c, work);
  }

  /** C -= Z Zᵀ on the block columns from {@code first} on, where Z has their rows alone. */
  static void subtractFrom(int first, Matrix z, Triangle c, Workspace work) {
    int size = z.rows();
    // The steps of all block columns, one after another, cost nearly the same.
    int[] starts = new int[c.blockCount() - first + 1];
    for (int p = 0; p + 1 < starts.length; p++) {
      starts[p + 1] = starts[p] + Math.ceilDiv(size - p * Triangle.WIDTH, STEP);
    }
    work.forRanges(
        starts[starts.length - 1],
        1,
        (long) size * size * z.columns(),
        (step, count, own) -> {
          for (int p = 0; p + 1 < starts.length; p++) {
            Matrix block = c.block(first + p);
            int from = Math.max(0, step - starts[p]) * STEP;
            int end = Math.min(block.rows(), (step + count - starts[p]) * STEP);
            subtractLower(z.rowRange(p * Triangle.WIDTH, block.rows()), block, from, end, own);
          }
        });
  }

  /** C -= Z Zᵀ, for the first columns of that product, on and below the diagonal. */
  static void subtractLower(Matrix z, Matrix c, Workspace work) {
    subtractLower(z, c, 0, c.rows(), work);
  }

  /** The same for the rows from a multiple of the step on, to {@code end}. */
  private static void subtractLower(Matrix z, Matrix c, int from, int end, Workspace work) {
    for (int row = from; row < end; ) {
      int rows = row + STEP < c.columns() ? STEP : end - row;
      int columns = Math.min(row + STEP, c.columns());
      Gemm.addOuter(
          -1, z.rowRange(row, rows), z.rowRange(0, columns), c.block(row, 0, rows, columns), work);
      row += rows;
    }
  }
}
