package dev.tilechol.tlr.dense;

/** Matrix products. The result must not overlap an operand. */
public final class Gemm {
  /** Ranges of rows that start at multiples of this fill whole vector panels. */
  public static final int ROW_GRAIN = PanelProducts.ROWS;

  /** Reading along the rows of a large B touches a new page at each step, so it is turned first. */
  private static final int TURN_FROM = 512;

  private Gemm() {}

  /** C += alpha A B. */
  public static void add(double alpha, Matrix a, Matrix b, Matrix c, Workspace work) {
    b.requireShape(a.columns(), c.columns());
    panels(alpha, a, b, false, c, work);
  }

  /** C += alpha A Bᵀ. */
  public static void addOuter(double alpha, Matrix a, Matrix b, Matrix c, Workspace work) {
    b.requireShape(c.columns(), a.columns());
    if (Math.min(a.rows(), Math.min(b.rows(), b.columns())) < TURN_FROM) {
      panels(alpha, a, b, true, c, work);
      return;
    }
    long mark = work.mark();
    Matrix turned = work.matrix(a.columns(), c.columns());
    work.forRanges(
        b.rows(),
        8,
        40L * b.rows() * b.columns(),
        (first, count, _) ->
            turned.columnRange(first, count).assignTransposed(b.rowRange(first, count)));
    panels(alpha, a, turned, false, c, work);
    work.release(mark);
  }

  /** C += alpha Aᵀ B. */
  public static void addInner(double alpha, Matrix a, Matrix b, Matrix c, Workspace work) {
    c.requireShape(a.columns(), b.columns());
    b.requireShape(a.rows(), b.columns());
    long flops = 2L * a.rows() * c.rows() * c.columns();
    work.addFlops(flops);
    work.forRanges(
        c.rows(),
        4,
        flops,
        (first, count, own) ->
            InnerProducts.add(
                alpha, a.columnRange(first, count), b, c.rowRange(first, count), own));
  }

  /** A B, in scratch space. */
  public static Matrix product(Matrix a, Matrix b, Workspace work) {
    Matrix c = work.zeros(a.rows(), b.columns());
    add(1, a, b, c, work);
    return c;
  }

  /** Aᵀ B, in scratch space. */
  public static Matrix inner(Matrix a, Matrix b, Workspace work) {
    Matrix c = work.zeros(a.columns(), b.columns());
    addInner(1, a, b, c, work);
    return c;
  }

  private static void panels(
      double alpha, Matrix a, Matrix b, boolean transposed, Matrix c, Workspace work) {
    a.requireShape(c.rows(), a.columns());
    long flops = 2L * a.columns() * c.rows() * c.columns();
    work.addFlops(flops);
    work.forRanges(
        c.rows(),
        ROW_GRAIN,
        flops,
        (first, count, own) ->
            PanelProducts.add(
                alpha, a.rowRange(first, count), b, transposed, c.rowRange(first, count), own));
  }
}
