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
    work.forParts(
        c.blockCount() - first,
        (p, own) ->
            subtractLower(
                z.rowRange(p * Triangle.WIDTH, z.rows() - p * Triangle.WIDTH),
                c.block(first + p),
                own));
  }

  /** C -= Z Zᵀ, for the first columns of that product, on and below the diagonal. */
  static void subtractLower(Matrix z, Matrix c, Workspace work) {
    int row = 0;
    for (; row + STEP < c.columns(); row += STEP) {
      Gemm.addOuter(
          -1,
          z.rowRange(row, STEP),
          z.rowRange(0, row + STEP),
          c.block(row, 0, STEP, row + STEP),
          work);
    }
    int rest = c.rows() - row;
    Gemm.addOuter(
        -1, z.rowRange(row, rest), z.rowRange(0, c.columns()), c.rowRange(row, rest), work);
  }
}
