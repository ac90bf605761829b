package dev.tilechol.tlr.simd;

/** The kernels in plain Java. They avoid fused multiply-add, which is very slow where emulated. */
final class ScalarKernels implements Kernels {
  private static final int PANEL_ROWS = 4;

  @Override
  public int lanes() {
    return 1;
  }

  @Override
  public int panelRows() {
    return PANEL_ROWS;
  }

  @Override
  public void multiply(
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
      int ldc) {
    for (int j = 0; j < COLUMNS; j++) {
      multiplyColumn(k, alpha, a, aAt, lda, b, bAt + j * bAcross, bDown, c, cAt + j * ldc);
    }
  }

  @Override
  public void multiplyColumn(
      int k,
      double alpha,
      double[] a,
      int aAt,
      int lda,
      double[] b,
      int bAt,
      int bDown,
      double[] c,
      int cAt) {
    double c0 = 0;
    double c1 = 0;
    double c2 = 0;
    double c3 = 0;
    for (int p = 0; p < k; p++) {
      double x = b[bAt + p * bDown];
      int column = aAt + p * lda;
      c0 += a[column] * x;
      c1 += a[column + 1] * x;
      c2 += a[column + 2] * x;
      c3 += a[column + 3] * x;
    }
    c[cAt] += alpha * c0;
    c[cAt + 1] += alpha * c1;
    c[cAt + 2] += alpha * c2;
    c[cAt + 3] += alpha * c3;
  }

  @Override
  public void dots(
      int k,
      double[] a,
      int aAt,
      int lda,
      int aLast,
      double[] b,
      int bAt,
      int ldb,
      int bLast,
      double[] sums) {
    for (int j = 0; j < COLUMNS; j++) {
      for (int i = 0; i < COLUMNS; i++) {
        sums[i + COLUMNS * j] =
            dot(k, a, Math.min(aAt + i * lda, aLast), b, Math.min(bAt + j * ldb, bLast));
      }
    }
  }

  @Override
  public void subtractStrip(int n, double[] a, int aAt, int lda, double[] v, int xAt, int yAt) {
    for (int p = 0; p < STRIP; p++) {
      double x = v[xAt + p];
      int column = aAt + p * lda;
      for (int i = 0; i < n; i++) {
        v[yAt + i] -= x * a[column + i];
      }
    }
  }

  @Override
  public double dot(int n, double[] x, int xAt, double[] y, int yAt) {
    double sum = 0;
    for (int i = 0; i < n; i++) {
      sum += x[xAt + i] * y[yAt + i];
    }
    return sum;
  }

  @Override
  public double addScaled(int n, double alpha, double[] x, int xAt, double[] y, int yAt) {
    for (int i = 0; i < n; i++) {
      y[yAt + i] += alpha * x[xAt + i];
    }
    return dot(n, y, yAt, y, yAt);
  }

  @Override
  public void pack(int k, double[] a, int aAt, int lda, double[] packed, int packedAt) {
    for (int p = 0; p < k; p++) {
      System.arraycopy(a, aAt + p * lda, packed, packedAt + p * PANEL_ROWS, PANEL_ROWS);
    }
  }
}
