package dev.tilechol.tlr.simd;

import java.util.Arrays;

/** The kernels for small blocks in plain Java. */
final class ScalarBlockKernels implements BlockKernels {
  @Override
  public int panelRows() {
    return 8 * PADDING;
  }

  @Override
  public void multiply(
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
      int ldc) {
    for (int j = 0; j < n; j++) {
      int to = cAt + j * ldc;
      if (!add) {
        Arrays.fill(c, to, to + rows, 0);
      }
      for (int p = 0; p < Math.min(k, firstDepth + j - j % COLUMNS); p++) {
        double x = b[bAt + p * bDown + picks[j] * bAcross];
        for (int i = 0; i < rows; i++) {
          c[to + i] += a[aAt + p * lda + i] * x;
        }
      }
    }
  }

  @Override
  public void eliminate(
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
      int cAt) {
    for (int i = 0; i < rows; i++) {
      double sum = 0;
      for (int p = 0; p < k; p++) {
        sum += a[aAt + p * lda + i] * b[bAt + p * bDown];
      }
      c[cAt + i] = (c[cAt + i] - sum) * scale;
    }
  }

  @Override
  public void gather(
      int rows,
      int n,
      double alpha,
      double[] a,
      int aAt,
      int lda,
      int[] picks,
      double[] c,
      int cAt,
      int ldc) {
    for (int j = 0; j < n; j++) {
      for (int i = 0; i < rows; i++) {
        c[cAt + j * ldc + i] = alpha * a[aAt + picks[j] * lda + i];
      }
    }
  }

  @Override
  public void scatter(
      int rows,
      int n,
      boolean add,
      double[] a,
      int aAt,
      int lda,
      int[] picks,
      double[] c,
      int cAt,
      int ldc) {
    for (int j = 0; j < n; j++) {
      for (int i = 0; i < rows; i++) {
        int to = cAt + picks[j] * ldc + i;
        c[to] = a[aAt + j * lda + i] + (add ? c[to] : 0);
      }
    }
  }

  @Override
  public void select(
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
      int ldc) {
    for (int j = 0; j < n; j++) {
      int from = aAt + across[j] * aAcross;
      int to = cAt + j * ldc;
      for (int i = 0; i < rows; i++) {
        c[to + i] = alpha * a[from + down[i] * aDown];
      }
    }
  }

  @Override
  public void squaredDifferences(
      int rows, int n, boolean add, double[] x, int xAt, double[] y, int yAt, double[] c, int cAt) {
    for (int j = 0; j < n; j++) {
      for (int i = 0; i < rows; i++) {
        double difference = x[xAt + i] - y[yAt + j];
        int to = cAt + j * rows + i;
        c[to] = difference * difference + (add ? c[to] : 0);
      }
    }
  }

  @Override
  public void widen(int n, float[] from, int fromAt, double[] to, int toAt) {
    for (int i = 0; i < n; i++) {
      to[toAt + i] = from[fromAt + i];
    }
  }

  @Override
  public void squaredNorms(int rows, int n, double[] a, int aAt, double[] squares) {
    for (int j = 0; j < n; j++) {
      squares[j] = 0;
      for (int i = aAt + j * rows; i < aAt + (j + 1) * rows; i++) {
        squares[j] += a[i] * a[i];
      }
    }
  }

  @Override
  public void narrow(int rows, int n, double[] a, int aAt, int lda, float[] to) {
    for (int j = 0; j < n; j++) {
      for (int i = 0; i < rows; i++) {
        to[j * rows + i] = (float) a[aAt + j * lda + i];
      }
    }
  }

  @Override
  public double sum(int n, double[] x, int xAt) {
    double sum = 0;
    for (int i = 0; i < n; i++) {
      sum += x[xAt + i];
    }
    return sum;
  }

  @Override
  public int largest(int n, double[] x, int xAt) {
    int best = 0;
    double greatest = -1;
    for (int i = 0; i < n; i++) {
      double magnitude = Math.abs(x[xAt + i]);
      if (magnitude > greatest) {
        greatest = magnitude;
        best = i;
      }
    }
    return best;
  }

  @Override
  public void subtractSquares(int n, double[] x, int xAt, double[] y) {
    for (int i = 0; i < n; i++) {
      y[i] = Math.max(0, y[i] - x[xAt + i] * x[xAt + i]);
    }
  }

  @Override
  public void clear(int rows, int n, double[] a, int aAt, int lda) {
    for (int i = 0; i < rows; i++) {
      for (int j = 0; j < n; j++) {
        a[aAt + j * lda + i] = 0;
      }
    }
  }

  @Override
  public void addRowSquares(int rows, int n, double[] a, int aAt, double[] sums) {
    for (int j = 0; j < n; j++, aAt += rows) {
      for (int i = 0; i < rows; i++) {
        sums[i] += a[aAt + i] * a[aAt + i];
      }
    }
  }
}
