package dev.tilechol.tlr.simd;

/**
 * The innermost loops of the linear algebra, on column-major data. They check nothing and allocate
 * nothing, and their bits do not depend on whether they have been compiled yet.
 */
public interface Kernels {
  /** The columns that {@link #multiply} updates, and the side of the block of {@link #dots}. */
  int COLUMNS = 4;

  /** The columns that {@link #subtractStrip} reads. */
  int STRIP = 8;

  /** Doubles in one vector. */
  int lanes();

  /** The rows that {@link #multiply} and {@link #multiplyColumn} update. */
  int panelRows();

  /**
   * C += alpha A B for one panel of rows and {@link #COLUMNS} columns, with k at least 1. B(p, j)
   * is {@code b[bAt + p * bDown + j * bAcross]}.
   */
  void multiply(
      int k,
      double alpha,
      double[] a,
      int aAt,
      int lda,
      double[] b,
      int bAt,
      int bDown,
      int bAcross,
      double[] c,
      int cAt,
      int ldc);

  /** As {@link #multiply}, with the same bits, for one column. */
  void multiplyColumn(
      int k,
      double alpha,
      double[] a,
      int aAt,
      int lda,
      double[] b,
      int bAt,
      int bDown,
      double[] c,
      int cAt);

  /**
   * The inner products of {@link #COLUMNS} columns of A with as many of B, lane by lane, with k a
   * multiple of the lanes. The lanes of the pair (i, j) go to {@code sums} at (i + 4 j) lanes.
   * Columns past {@code aLast} and {@code bLast}, the offsets of the last ones, repeat those.
   */
  void dots(
      int k,
      double[] a,
      int aAt,
      int lda,
      int aLast,
      double[] b,
      int bAt,
      int ldb,
      int bLast,
      double[] sums);

  /** y -= A x, for n rows and {@link #STRIP} columns of A. Both x and y lie in {@code v}. */
  void subtractStrip(int n, double[] a, int aAt, int lda, double[] v, int xAt, int yAt);

  /** The inner product of x and y. */
  double dot(int n, double[] x, int xAt, double[] y, int yAt);

  /** y += alpha x; returns the squared norm of the new y. */
  double addScaled(int n, double alpha, double[] x, int xAt, double[] y, int yAt);

  /** Copies k columns of one panel of rows, so that they follow each other in {@code packed}. */
  void pack(int k, double[] a, int aAt, int lda, double[] packed, int packedAt);
}
