package dev.tilechol.tlr.simd;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * The kernels on the Vector API. Vectors never cross a call of ours: one that the compiler did not
 * inline would box them and run a hundred times slower.
 */
final class VectorKernels implements Kernels {
  private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();

  /** A panel is four vectors tall with 32 registers (AVX-512, Arm), and three with 16. */
  private static final boolean TALL = LANES >= 8 || "aarch64".equals(System.getProperty("os.arch"));

  static final VectorShuffle<Double> SWAP_2 = swap(2);
  static final VectorShuffle<Double> SWAP_4 = swap(4);

  private static VectorShuffle<Double> swap(int distance) {
    int[] sources = new int[LANES];
    for (int i = 0; i < LANES; i++) {
      sources[i] = (i ^ distance) % LANES;
    }
    return VectorShuffle.fromArray(SPECIES, sources, 0);
  }

  @Override
  public int lanes() {
    return LANES;
  }

  @Override
  public int panelRows() {
    return (TALL ? 4 : 3) * LANES;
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
    DoubleVector zero = DoubleVector.zero(SPECIES);
    DoubleVector c00 = zero;
    DoubleVector c10 = zero;
    DoubleVector c20 = zero;
    DoubleVector c30 = zero;
    DoubleVector c01 = zero;
    DoubleVector c11 = zero;
    DoubleVector c21 = zero;
    DoubleVector c31 = zero;
    DoubleVector c02 = zero;
    DoubleVector c12 = zero;
    DoubleVector c22 = zero;
    DoubleVector c32 = zero;
    DoubleVector c03 = zero;
    DoubleVector c13 = zero;
    DoubleVector c23 = zero;
    DoubleVector c33 = zero;
    for (int p = 0; p < k; p++) {
      DoubleVector a0 = DoubleVector.fromArray(SPECIES, a, aAt);
      DoubleVector a1 = DoubleVector.fromArray(SPECIES, a, aAt + LANES);
      DoubleVector a2 = DoubleVector.fromArray(SPECIES, a, aAt + 2 * LANES);
      DoubleVector a3 = TALL ? DoubleVector.fromArray(SPECIES, a, aAt + 3 * LANES) : zero;
      DoubleVector x = DoubleVector.broadcast(SPECIES, b[bAt]);
      c00 = a0.fma(x, c00);
      c10 = a1.fma(x, c10);
      c20 = a2.fma(x, c20);
      c30 = TALL ? a3.fma(x, c30) : zero;
      x = DoubleVector.broadcast(SPECIES, b[bAt + bAcross]);
      c01 = a0.fma(x, c01);
      c11 = a1.fma(x, c11);
      c21 = a2.fma(x, c21);
      c31 = TALL ? a3.fma(x, c31) : zero;
      x = DoubleVector.broadcast(SPECIES, b[bAt + 2 * bAcross]);
      c02 = a0.fma(x, c02);
      c12 = a1.fma(x, c12);
      c22 = a2.fma(x, c22);
      c32 = TALL ? a3.fma(x, c32) : zero;
      x = DoubleVector.broadcast(SPECIES, b[bAt + 3 * bAcross]);
      c03 = a0.fma(x, c03);
      c13 = a1.fma(x, c13);
      c23 = a2.fma(x, c23);
      c33 = TALL ? a3.fma(x, c33) : zero;
      aAt += lda;
      bAt += bDown;
    }
    DoubleVector scale = DoubleVector.broadcast(SPECIES, alpha);
    c00.fma(scale, DoubleVector.fromArray(SPECIES, c, cAt)).intoArray(c, cAt);
    c10.fma(scale, DoubleVector.fromArray(SPECIES, c, cAt + LANES)).intoArray(c, cAt + LANES);
    c20.fma(scale, DoubleVector.fromArray(SPECIES, c, cAt + 2 * LANES))
        .intoArray(c, cAt + 2 * LANES);
    c01.fma(scale, DoubleVector.fromArray(SPECIES, c, cAt + ldc)).intoArray(c, cAt + ldc);
    c11.fma(scale, DoubleVector.fromArray(SPECIES, c, cAt + ldc + LANES))
        .intoArray(c, cAt + ldc + LANES);
    c21.fma(scale, DoubleVector.fromArray(SPECIES, c, cAt + ldc + 2 * LANES))
        .intoArray(c, cAt + ldc + 2 * LANES);
    c02.fma(scale, DoubleVector.fromArray(SPECIES, c, cAt + 2 * ldc)).intoArray(c, cAt + 2 * ldc);
    c12.fma(scale, DoubleVector.fromArray(SPECIES, c, cAt + 2 * ldc + LANES))
        .intoArray(c, cAt + 2 * ldc + LANES);
    c22.fma(scale, DoubleVector.fromArray(SPECIES, c, cAt + 2 * ldc + 2 * LANES))
        .intoArray(c, cAt + 2 * ldc + 2 * LANES);
    c03.fma(scale, DoubleVector.fromArray(SPECIES, c, cAt + 3 * ldc)).intoArray(c, cAt + 3 * ldc);
    c13.fma(scale, DoubleVector.fromArray(SPECIES, c, cAt + 3 * ldc + LANES))
        .intoArray(c, cAt + 3 * ldc + LANES);
    c23.fma(scale, DoubleVector.fromArray(SPECIES, c, cAt + 3 * ldc + 2 * LANES))
        .intoArray(c, cAt + 3 * ldc + 2 * LANES);
    if (TALL) {
      c30.fma(scale, DoubleVector.fromArray(SPECIES, c, cAt + 3 * LANES))
          .intoArray(c, cAt + 3 * LANES);
      c31.fma(scale, DoubleVector.fromArray(SPECIES, c, cAt + ldc + 3 * LANES))
          .intoArray(c, cAt + ldc + 3 * LANES);
      c32.fma(scale, DoubleVector.fromArray(SPECIES, c, cAt + 2 * ldc + 3 * LANES))
          .intoArray(c, cAt + 2 * ldc + 3 * LANES);
      c33.fma(scale, DoubleVector.fromArray(SPECIES, c, cAt + 3 * ldc + 3 * LANES))
          .intoArray(c, cAt + 3 * ldc + 3 * LANES);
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
    DoubleVector zero = DoubleVector.zero(SPECIES);
    DoubleVector c0 = zero;
    DoubleVector c1 = zero;
    DoubleVector c2 = zero;
    DoubleVector c3 = zero;
    for (int p = 0; p < k; p++) {
      DoubleVector x = DoubleVector.broadcast(SPECIES, b[bAt]);
      c0 = DoubleVector.fromArray(SPECIES, a, aAt).fma(x, c0);
      c1 = DoubleVector.fromArray(SPECIES, a, aAt + LANES).fma(x, c1);
      c2 = DoubleVector.fromArray(SPECIES, a, aAt + 2 * LANES).fma(x, c2);
      c3 = TALL ? DoubleVector.fromArray(SPECIES, a, aAt + 3 * LANES).fma(x, c3) : zero;
      aAt += lda;
      bAt += bDown;
    }
    DoubleVector scale = DoubleVector.broadcast(SPECIES, alpha);
    c0.fma(scale, DoubleVector.fromArray(SPECIES, c, cAt)).intoArray(c, cAt);
    c1.fma(scale, DoubleVector.fromArray(SPECIES, c, cAt + LANES)).intoArray(c, cAt + LANES);
    c2.fma(scale, DoubleVector.fromArray(SPECIES, c, cAt + 2 * LANES))
        .intoArray(c, cAt + 2 * LANES);
    if (TALL) {
      c3.fma(scale, DoubleVector.fromArray(SPECIES, c, cAt + 3 * LANES))
          .intoArray(c, cAt + 3 * LANES);
    }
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
    int a1 = Math.min(aAt + lda, aLast);
    int a2 = Math.min(aAt + 2 * lda, aLast);
    int a3 = Math.min(aAt + 3 * lda, aLast);
    int b1 = Math.min(bAt + ldb, bLast);
    int b2 = Math.min(bAt + 2 * ldb, bLast);
    int b3 = Math.min(bAt + 3 * ldb, bLast);
    DoubleVector zero = DoubleVector.zero(SPECIES);
    DoubleVector s00 = zero;
    DoubleVector s10 = zero;
    DoubleVector s20 = zero;
    DoubleVector s30 = zero;
    DoubleVector s01 = zero;
    DoubleVector s11 = zero;
    DoubleVector s21 = zero;
    DoubleVector s31 = zero;
    DoubleVector s02 = zero;
    DoubleVector s12 = zero;
    DoubleVector s22 = zero;
    DoubleVector s32 = zero;
    DoubleVector s03 = zero;
    DoubleVector s13 = zero;
    DoubleVector s23 = zero;
    DoubleVector s33 = zero;
    for (int p = 0; p < k; p += LANES) {
      DoubleVector x0 = DoubleVector.fromArray(SPECIES, a, aAt + p);
      DoubleVector x1 = DoubleVector.fromArray(SPECIES, a, a1 + p);
      DoubleVector x2 = DoubleVector.fromArray(SPECIES, a, a2 + p);
      DoubleVector x3 = DoubleVector.fromArray(SPECIES, a, a3 + p);
      DoubleVector y = DoubleVector.fromArray(SPECIES, b, bAt + p);
      s00 = x0.fma(y, s00);
      s10 = x1.fma(y, s10);
      s20 = x2.fma(y, s20);
      s30 = x3.fma(y, s30);
      y = DoubleVector.fromArray(SPECIES, b, b1 + p);
      s01 = x0.fma(y, s01);
      s11 = x1.fma(y, s11);
      s21 = x2.fma(y, s21);
      s31 = x3.fma(y, s31);
      y = DoubleVector.fromArray(SPECIES, b, b2 + p);
      s02 = x0.fma(y, s02);
      s12 = x1.fma(y, s12);
      s22 = x2.fma(y, s22);
      s32 = x3.fma(y, s32);
      y = DoubleVector.fromArray(SPECIES, b, b3 + p);
      s03 = x0.fma(y, s03);
      s13 = x1.fma(y, s13);
      s23 = x2.fma(y, s23);
      s33 = x3.fma(y, s33);
    }
    s00.intoArray(sums, 0);
    s10.intoArray(sums, LANES);
    s20.intoArray(sums, 2 * LANES);
    s30.intoArray(sums, 3 * LANES);
    s01.intoArray(sums, 4 * LANES);
    s11.intoArray(sums, 5 * LANES);
    s21.intoArray(sums, 6 * LANES);
    s31.intoArray(sums, 7 * LANES);
    s02.intoArray(sums, 8 * LANES);
    s12.intoArray(sums, 9 * LANES);
    s22.intoArray(sums, 10 * LANES);
    s32.intoArray(sums, 11 * LANES);
    s03.intoArray(sums, 12 * LANES);
    s13.intoArray(sums, 13 * LANES);
    s23.intoArray(sums, 14 * LANES);
    s33.intoArray(sums, 15 * LANES);
  }

  @Override
  public void subtractStrip(int n, double[] a, int aAt, int lda, double[] v, int xAt, int yAt) {
    DoubleVector x0 = DoubleVector.broadcast(SPECIES, -v[xAt]);
    DoubleVector x1 = DoubleVector.broadcast(SPECIES, -v[xAt + 1]);
    DoubleVector x2 = DoubleVector.broadcast(SPECIES, -v[xAt + 2]);
    DoubleVector x3 = DoubleVector.broadcast(SPECIES, -v[xAt + 3]);
    DoubleVector x4 = DoubleVector.broadcast(SPECIES, -v[xAt + 4]);
    DoubleVector x5 = DoubleVector.broadcast(SPECIES, -v[xAt + 5]);
    DoubleVector x6 = DoubleVector.broadcast(SPECIES, -v[xAt + 6]);
    DoubleVector x7 = DoubleVector.broadcast(SPECIES, -v[xAt + 7]);
    int i = 0;
    for (; i <= n - LANES; i += LANES) {
      DoubleVector y = DoubleVector.fromArray(SPECIES, v, yAt + i);
      y = DoubleVector.fromArray(SPECIES, a, aAt + i).fma(x0, y);
      y = DoubleVector.fromArray(SPECIES, a, aAt + lda + i).fma(x1, y);
      y = DoubleVector.fromArray(SPECIES, a, aAt + 2 * lda + i).fma(x2, y);
      y = DoubleVector.fromArray(SPECIES, a, aAt + 3 * lda + i).fma(x3, y);
      y = DoubleVector.fromArray(SPECIES, a, aAt + 4 * lda + i).fma(x4, y);
      y = DoubleVector.fromArray(SPECIES, a, aAt + 5 * lda + i).fma(x5, y);
      y = DoubleVector.fromArray(SPECIES, a, aAt + 6 * lda + i).fma(x6, y);
      y = DoubleVector.fromArray(SPECIES, a, aAt + 7 * lda + i).fma(x7, y);
      y.intoArray(v, yAt + i);
    }
    for (; i < n; i++) {
      for (int p = 0; p < STRIP; p++) {
        v[yAt + i] = Math.fma(a[aAt + p * lda + i], -v[xAt + p], v[yAt + i]);
      }
    }
  }

  @Override
  public double dot(int n, double[] x, int xAt, double[] y, int yAt) {
    DoubleVector even = DoubleVector.zero(SPECIES);
    DoubleVector odd = even;
    int i = 0;
    for (; i <= n - 2 * LANES; i += 2 * LANES) {
      even =
          DoubleVector.fromArray(SPECIES, x, xAt + i)
              .fma(DoubleVector.fromArray(SPECIES, y, yAt + i), even);
      odd =
          DoubleVector.fromArray(SPECIES, x, xAt + i + LANES)
              .fma(DoubleVector.fromArray(SPECIES, y, yAt + i + LANES), odd);
    }
    // reduceLanes adds in an order that changes when it is compiled; this tree does not.
    DoubleVector total = even.add(odd);
    total = LANES > 4 ? total.add(total.rearrange(SWAP_4)) : total;
    total = LANES > 2 ? total.add(total.rearrange(SWAP_2)) : total;
    double sum = total.lane(0) + total.lane(1);
    for (; i < n; i++) {
      sum = Math.fma(x[xAt + i], y[yAt + i], sum);
    }
    return sum;
  }

  @Override
  public double addScaled(int n, double alpha, double[] x, int xAt, double[] y, int yAt) {
    DoubleVector scale = DoubleVector.broadcast(SPECIES, alpha);
    int i = 0;
    for (; i <= n - LANES; i += LANES) {
      DoubleVector.fromArray(SPECIES, x, xAt + i)
          .fma(scale, DoubleVector.fromArray(SPECIES, y, yAt + i))
          .intoArray(y, yAt + i);
    }
    for (; i < n; i++) {
      y[yAt + i] = Math.fma(x[xAt + i], alpha, y[yAt + i]);
    }
    return dot(n, y, yAt, y, yAt);
  }

  @Override
  public void pack(int k, double[] a, int aAt, int lda, double[] packed, int packedAt) {
    for (int p = 0; p < k; p++) {
      DoubleVector.fromArray(SPECIES, a, aAt).intoArray(packed, packedAt);
      DoubleVector.fromArray(SPECIES, a, aAt + LANES).intoArray(packed, packedAt + LANES);
      DoubleVector.fromArray(SPECIES, a, aAt + 2 * LANES).intoArray(packed, packedAt + 2 * LANES);
      if (TALL) {
        DoubleVector.fromArray(SPECIES, a, aAt + 3 * LANES).intoArray(packed, packedAt + 3 * LANES);
      }
      aAt += lda;
      packedAt += panelRows();
    }
  }
}
