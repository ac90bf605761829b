package dev.tilechol.tlr.simd;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The kernels for small blocks on the Vector API. Plain loops stand here too, since the launcher
 * has this class compiled early.
 */
final class VectorBlockKernels implements BlockKernels {
  private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();

  /** A panel is up to four vectors tall with 32 registers (AVX-512, Arm), and three with 16. */
  private static final boolean TALL = LANES >= 8 || "aarch64".equals(System.getProperty("os.arch"));

  @Override
  public int panelRows() {
    return (TALL ? 4 : 3) * LANES;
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
    int keep = add ? -1 : 0;
    switch (rows / LANES) {
      case 1 ->
          VectorPanels.oneTall(
              n, k, firstDepth, keep, a, aAt, lda, b, bAt, bDown, bAcross, picks, c, cAt, ldc);
      case 2 ->
          VectorPanels.twoTall(
              n, k, firstDepth, keep, a, aAt, lda, b, bAt, bDown, bAcross, picks, c, cAt, ldc);
      case 3 ->
          VectorPanels.threeTall(
              n, k, firstDepth, keep, a, aAt, lda, b, bAt, bDown, bAcross, picks, c, cAt, ldc);
      default ->
          VectorPanels.fourTall(
              n, k, firstDepth, keep, a, aAt, lda, b, bAt, bDown, bAcross, picks, c, cAt, ldc);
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
    DoubleVector zero = DoubleVector.zero(SPECIES);
    DoubleVector s0 = zero;
    DoubleVector s1 = zero;
    DoubleVector s2 = zero;
    DoubleVector s3 = zero;
    for (int p = 0; p < k; p++, aAt += lda, bAt += bDown) {
      DoubleVector x = DoubleVector.broadcast(SPECIES, b[bAt]);
      s0 = DoubleVector.fromArray(SPECIES, a, aAt).fma(x, s0);
      if (rows > LANES) {
        s1 = DoubleVector.fromArray(SPECIES, a, aAt + LANES).fma(x, s1);
        if (rows > 2 * LANES) {
          s2 = DoubleVector.fromArray(SPECIES, a, aAt + 2 * LANES).fma(x, s2);
          if (TALL && rows > 3 * LANES) {
            s3 = DoubleVector.fromArray(SPECIES, a, aAt + 3 * LANES).fma(x, s3);
          }
        }
      }
    }
    DoubleVector.fromArray(SPECIES, c, cAt).sub(s0).mul(scale).intoArray(c, cAt);
    if (rows > LANES) {
      DoubleVector.fromArray(SPECIES, c, cAt + LANES).sub(s1).mul(scale).intoArray(c, cAt + LANES);
      if (rows > 2 * LANES) {
        DoubleVector.fromArray(SPECIES, c, cAt + 2 * LANES)
            .sub(s2)
            .mul(scale)
            .intoArray(c, cAt + 2 * LANES);
        if (TALL && rows > 3 * LANES) {
          DoubleVector.fromArray(SPECIES, c, cAt + 3 * LANES)
              .sub(s3)
              .mul(scale)
              .intoArray(c, cAt + 3 * LANES);
        }
      }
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
    for (int i = 0; i < rows; i += LANES) {
      for (int j = 0; j < n; j++) {
        DoubleVector.fromArray(SPECIES, a, aAt + picks[j] * lda + i)
            .mul(alpha)
            .intoArray(c, cAt + j * ldc + i);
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
    for (int i = 0; i < rows; i += LANES) {
      for (int j = 0; j < n; j++) {
        int to = cAt + picks[j] * ldc + i;
        DoubleVector v = DoubleVector.fromArray(SPECIES, a, aAt + j * lda + i);
        if (add) {
          v = v.add(DoubleVector.fromArray(SPECIES, c, to));
        }
        v.intoArray(c, to);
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
    for (int i = 0; i < rows; i += LANES) {
      DoubleVector own = DoubleVector.fromArray(SPECIES, x, xAt + i);
      for (int j = 0, to = cAt + i; j < n; j++, to += rows) {
        DoubleVector difference = own.sub(y[yAt + j]);
        if (add) {
          difference.fma(difference, DoubleVector.fromArray(SPECIES, c, to)).intoArray(c, to);
        } else {
          difference.mul(difference).intoArray(c, to);
        }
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
    // Two columns at once hide the latency of their sums. The last may be taken twice.
    for (int j = 0; j < n; j += 2) {
      int next = Math.min(j + 1, n - 1);
      DoubleVector s0 = DoubleVector.zero(SPECIES);
      DoubleVector s1 = s0;
      for (int from = aAt + j * rows, end = from + rows, gap = (next - j) * rows;
          from != end;
          from += LANES) {
        DoubleVector v0 = DoubleVector.fromArray(SPECIES, a, from);
        DoubleVector v1 = DoubleVector.fromArray(SPECIES, a, from + gap);
        s0 = v0.fma(v0, s0);
        s1 = v1.fma(v1, s1);
      }
      // reduceLanes adds in an order that changes when it is compiled; this tree does not.
      s0 = LANES > 4 ? s0.add(s0.rearrange(VectorKernels.SWAP_4)) : s0;
      s1 = LANES > 4 ? s1.add(s1.rearrange(VectorKernels.SWAP_4)) : s1;
      s0 = LANES > 2 ? s0.add(s0.rearrange(VectorKernels.SWAP_2)) : s0;
      s1 = LANES > 2 ? s1.add(s1.rearrange(VectorKernels.SWAP_2)) : s1;
      squares[j] = s0.lane(0) + s0.lane(1);
      squares[next] = s1.lane(0) + s1.lane(1);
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
      for (int i = 0; i < rows; i += LANES) {
        DoubleVector v = DoubleVector.fromArray(SPECIES, a, aAt + i);
        v.fma(v, DoubleVector.fromArray(SPECIES, sums, i)).intoArray(sums, i);
      }
    }
  }
}
