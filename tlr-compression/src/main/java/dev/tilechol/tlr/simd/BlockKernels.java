package dev.tilechol.tlr.simd;

/**
 * The innermost loops for small blocks, whose columns are padded to a multiple of {@link #PADDING}
 * rows. Unless a method says otherwise, {@code rows} counts the padding. They check nothing and
 * allocate nothing.
 */
public interface BlockKernels {
  /** The doubles in the widest vector. */
  int PADDING = 8;

  /** The columns that {@link #multiply} updates at once. */
  int COLUMNS = 4;

  /** The most rows that {@link #multiply} and {@link #eliminate} take. */
  int panelRows();

  /**
   * C = A B, or C += A B, for one panel of rows and n columns. B(p, j) is {@code b[bAt + p bDown +
   * picks[j] bAcross]}.
   *
   * @param firstDepth the terms in the sums of the first {@link #COLUMNS} columns. Each later group
   *     has that many more, up to k, which skips the zeros of an upper triangular B
   */
  void multiply(
      int rows,
      int n,
      int k,
      int firstDepth,
      boolean add,
      double[] a,
      int aAt,
      int lda,
      double[] b,
      int bAt,
      int bDown,
      int bAcross,
      int[] picks,
      double[] c,
      int cAt,
      int ldc);

  /** c = scale (c - A b) for one panel of rows, where b(p) is {@code b[bAt + p bDown]}. */
  void eliminate(
      int rows,
      int k,
      double scale,
      double[] a,
      int aAt,
      int lda,
      double[] b,
      int bAt,
      int bDown,
      double[] c,
      int cAt);

  /** C(:, j) = alpha A(:, picks[j]) for n columns. */
  void gather(
      int rows,
      int n,
      double alpha,
      double[] a,
      int aAt,
      int lda,
      int[] picks,
      double[] c,
      int cAt,
      int ldc);

  /** C(:, picks[j]) = A(:, j), or +=, for n columns. */
  void scatter(
      int rows,
      int n,
      boolean add,
      double[] a,
      int aAt,
      int lda,
      int[] picks,
      double[] c,
      int cAt,
      int ldc);

  /**
   * C(i, j) = alpha {@code a[aAt + down[i] aDown + across[j] aAcross]}, for exactly these rows. The
   * strides choose between a part of A and of its transpose.
   */
  void select(
      int rows,
      int n,
      double alpha,
      double[] a,
      int aAt,
      int[] down,
      int aDown,
      int[] across,
      int aAcross,
      double[] c,
      int cAt,
      int ldc);

  /** C(i, j) = (x(i) - y(j))², or +=, where C's columns follow each other without a gap. */
  void squaredDifferences(
      int rows, int n, boolean add, double[] x, int xAt, double[] y, int yAt, double[] c, int cAt);

  /** Copies exactly n floats. */
  void widen(int n, float[] from, int fromAt, double[] to, int toAt);

  /** Rounds exactly these rows of n columns, and leaves no gap between the columns. */
  void narrow(int rows, int n, double[] a, int aAt, int lda, float[] to);

  /** The squared norms of n columns that follow each other without a gap. */
  void squaredNorms(int rows, int n, double[] a, int aAt, double[] squares);

  /** The sum of exactly n values. */
  double sum(int n, double[] x, int xAt);

  /** The index of the first among exactly n values that has the greatest magnitude. */
  int largest(int n, double[] x, int xAt);

  /** y(i) = max(0, y(i) - x(i)²) for exactly n values. */
  void subtractSquares(int n, double[] x, int xAt, double[] y);

  /** Sets exactly these rows of n columns to zero. */
  void clear(int rows, int n, double[] a, int aAt, int lda);

  /** Adds the squares in each row of n columns that follow each other without a gap. */
  void addRowSquares(int rows, int n, double[] a, int aAt, double[] sums);
}
