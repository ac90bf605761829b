package dev.tilechol.tlr.simd;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * {@link BlockKernels#multiply} for panels of one to four vectors. Each height has its own loop:
 * one that tests the height spills registers, and runs at a quarter of the speed with AVX2.
 *
 * <p>{@code keep} has all bits set to add to C, and none to start from zeros. Columns past the last
 * repeat it, and store the same values again.
 */
final class VectorPanels {
  private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();
  private static final double[] ZEROS = new double[4 * LANES];

  private VectorPanels() {}

  static void oneTall(
      int n,
      int k,
      int firstDepth,
      int keep,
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
    double[] start = keep == 0 ? ZEROS : c;
    for (int j = 0; j < n; j += BlockKernels.COLUMNS) {
      int j1 = Math.min(j + 1, n - 1);
      int j2 = Math.min(j + 2, n - 1);
      int j3 = Math.min(j + 3, n - 1);
      int b0 = bAt + picks[j] * bAcross;
      int b1 = bAt + picks[j1] * bAcross;
      int b2 = bAt + picks[j2] * bAcross;
      int b3 = bAt + picks[j3] * bAcross;
      int at = (cAt + j * ldc) & keep;
      var c00 = fromArray(SPECIES, start, at);
      at = (cAt + j1 * ldc) & keep;
      var c01 = fromArray(SPECIES, start, at);
      at = (cAt + j2 * ldc) & keep;
      var c02 = fromArray(SPECIES, start, at);
      at = (cAt + j3 * ldc) & keep;
      var c03 = fromArray(SPECIES, start, at);
      for (int left = Math.min(k, firstDepth + j), from = aAt, p = 0;
          left > 0;
          left--, from += lda, p += bDown) {
        var a0 = fromArray(SPECIES, a, from);
        var x = broadcast(SPECIES, b[b0 + p]);
        c00 = a0.fma(x, c00);
        x = broadcast(SPECIES, b[b1 + p]);
        c01 = a0.fma(x, c01);
        x = broadcast(SPECIES, b[b2 + p]);
        c02 = a0.fma(x, c02);
        x = broadcast(SPECIES, b[b3 + p]);
        c03 = a0.fma(x, c03);
      }
      at = cAt + j * ldc;
      c00.intoArray(c, at);
      at = cAt + j1 * ldc;
      c01.intoArray(c, at);
      at = cAt + j2 * ldc;
      c02.intoArray(c, at);
      at = cAt + j3 * ldc;
      c03.intoArray(c, at);
    }
  }

  static void twoTall(
      int n,
      int k,
      int firstDepth,
      int keep,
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
    double[] start = keep == 0 ? ZEROS : c;
    for (int j = 0; j < n; j += BlockKernels.COLUMNS) {
      int j1 = Math.min(j + 1, n - 1);
      int j2 = Math.min(j + 2, n - 1);
      int j3 = Math.min(j + 3, n - 1);
      int b0 = bAt + picks[j] * bAcross;
      int b1 = bAt + picks[j1] * bAcross;
      int b2 = bAt + picks[j2] * bAcross;
      int b3 = bAt + picks[j3] * bAcross;
      int at = (cAt + j * ldc) & keep;
      var c00 = fromArray(SPECIES, start, at);
      var c10 = fromArray(SPECIES, start, at + LANES);
      at = (cAt + j1 * ldc) & keep;
      var c01 = fromArray(SPECIES, start, at);
      var c11 = fromArray(SPECIES, start, at + LANES);
      at = (cAt + j2 * ldc) & keep;
      var c02 = fromArray(SPECIES, start, at);
      var c12 = fromArray(SPECIES, start, at + LANES);
      at = (cAt + j3 * ldc) & keep;
      var c03 = fromArray(SPECIES, start, at);
      var c13 = fromArray(SPECIES, start, at + LANES);
      for (int left = Math.min(k, firstDepth + j), from = aAt, p = 0;
          left > 0;
          left--, from += lda, p += bDown) {
        var a0 = fromArray(SPECIES, a, from);
        var a1 = fromArray(SPECIES, a, from + LANES);
        var x = broadcast(SPECIES, b[b0 + p]);
        c00 = a0.fma(x, c00);
        c10 = a1.fma(x, c10);
        x = broadcast(SPECIES, b[b1 + p]);
        c01 = a0.fma(x, c01);
        c11 = a1.fma(x, c11);
        x = broadcast(SPECIES, b[b2 + p]);
        c02 = a0.fma(x, c02);
        c12 = a1.fma(x, c12);
        x = broadcast(SPECIES, b[b3 + p]);
        c03 = a0.fma(x, c03);
        c13 = a1.fma(x, c13);
      }
      at = cAt + j * ldc;
      c00.intoArray(c, at);
      c10.intoArray(c, at + LANES);
      at = cAt + j1 * ldc;
      c01.intoArray(c, at);
      c11.intoArray(c, at + LANES);
      at = cAt + j2 * ldc;
      c02.intoArray(c, at);
      c12.intoArray(c, at + LANES);
      at = cAt + j3 * ldc;
      c03.intoArray(c, at);
      c13.intoArray(c, at + LANES);
    }
  }

  static void threeTall(
      int n,
      int k,
      int firstDepth,
      int keep,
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
    double[] start = keep == 0 ? ZEROS : c;
    for (int j = 0; j < n; j += BlockKernels.COLUMNS) {
      int j1 = Math.min(j + 1, n - 1);
      int j2 = Math.min(j + 2, n - 1);
      int j3 = Math.min(j + 3, n - 1);
      int b0 = bAt + picks[j] * bAcross;
      int b1 = bAt + picks[j1] * bAcross;
      int b2 = bAt + picks[j2] * bAcross;
      int b3 = bAt + picks[j3] * bAcross;
      int at = (cAt + j * ldc) & keep;
      var c00 = fromArray(SPECIES, start, at);
      var c10 = fromArray(SPECIES, start, at + LANES);
      var c20 = fromArray(SPECIES, start, at + 2 * LANES);
      at = (cAt + j1 * ldc) & keep;
      var c01 = fromArray(SPECIES, start, at);
      var c11 = fromArray(SPECIES, start, at + LANES);
      var c21 = fromArray(SPECIES, start, at + 2 * LANES);
      at = (cAt + j2 * ldc) & keep;
      var c02 = fromArray(SPECIES, start, at);
      var c12 = fromArray(SPECIES, start, at + LANES);
      var c22 = fromArray(SPECIES, start, at + 2 * LANES);
      at = (cAt + j3 * ldc) & keep;
      var c03 = fromArray(SPECIES, start, at);
      var c13 = fromArray(SPECIES, start, at + LANES);
      var c23 = fromArray(SPECIES, start, at + 2 * LANES);
      for (int left = Math.min(k, firstDepth + j), from = aAt, p = 0;
          left > 0;
          left--, from += lda, p += bDown) {
        var a0 = fromArray(SPECIES, a, from);
        var a1 = fromArray(SPECIES, a, from + LANES);
        var a2 = fromArray(SPECIES, a, from + 2 * LANES);
        var x = broadcast(SPECIES, b[b0 + p]);
        c00 = a0.fma(x, c00);
        c10 = a1.fma(x, c10);
        c20 = a2.fma(x, c20);
        x = broadcast(SPECIES, b[b1 + p]);
        c01 = a0.fma(x, c01);
        c11 = a1.fma(x, c11);
        c21 = a2.fma(x, c21);
        x = broadcast(SPECIES, b[b2 + p]);
        c02 = a0.fma(x, c02);
        c12 = a1.fma(x, c12);
        c22 = a2.fma(x, c22);
        x = broadcast(SPECIES, b[b3 + p]);
        c03 = a0.fma(x, c03);
        c13 = a1.fma(x, c13);
        c23 = a2.fma(x, c23);
      }
      at = cAt + j * ldc;
      c00.intoArray(c, at);
      c10.intoArray(c, at + LANES);
      c20.intoArray(c, at + 2 * LANES);
      at = cAt + j1 * ldc;
      c01.intoArray(c, at);
      c11.intoArray(c, at + LANES);
      c21.intoArray(c, at + 2 * LANES);
      at = cAt + j2 * ldc;
      c02.intoArray(c, at);
      c12.intoArray(c, at + LANES);
      c22.intoArray(c, at + 2 * LANES);
      at = cAt + j3 * ldc;
      c03.intoArray(c, at);
      c13.intoArray(c, at + LANES);
      c23.intoArray(c, at + 2 * LANES);
    }
  }

  static void fourTall(
      int n,
      int k,
      int firstDepth,
      int keep,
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
    double[] start = keep == 0 ? ZEROS : c;
    for (int j = 0; j < n; j += BlockKernels.COLUMNS) {
      int j1 = Math.min(j + 1, n - 1);
      int j2 = Math.min(j + 2, n - 1);
      int j3 = Math.min(j + 3, n - 1);
      int b0 = bAt + picks[j] * bAcross;
      int b1 = bAt + picks[j1] * bAcross;
      int b2 = bAt + picks[j2] * bAcross;
      int b3 = bAt + picks[j3] * bAcross;
      int at = (cAt + j * ldc) & keep;
      var c00 = fromArray(SPECIES, start, at);
      var c10 = fromArray(SPECIES, start, at + LANES);
      var c20 = fromArray(SPECIES, start, at + 2 * LANES);
      var c30 = fromArray(SPECIES, start, at + 3 * LANES);
      at = (cAt + j1 * ldc) & keep;
      var c01 = fromArray(SPECIES, start, at);
      var c11 = fromArray(SPECIES, start, at + LANES);
      var c21 = fromArray(SPECIES, start, at + 2 * LANES);
      var c31 = fromArray(SPECIES, start, at + 3 * LANES);
      at = (cAt + j2 * ldc) & keep;
      var c02 = fromArray(SPECIES, start, at);
      var c12 = fromArray(SPECIES, start, at + LANES);
      var c22 = fromArray(SPECIES, start, at + 2 * LANES);
      var c32 = fromArray(SPECIES, start, at + 3 * LANES);
      at = (cAt + j3 * ldc) & keep;
      var c03 = fromArray(SPECIES, start, at);
      var c13 = fromArray(SPECIES, start, at + LANES);
      var c23 = fromArray(SPECIES, start, at + 2 * LANES);
      var c33 = fromArray(SPECIES, start, at + 3 * LANES);
      for (int left = Math.min(k, firstDepth + j), from = aAt, p = 0;
          left > 0;
          left--, from += lda, p += bDown) {
        var a0 = fromArray(SPECIES, a, from);
        var a1 = fromArray(SPECIES, a, from + LANES);
        var a2 = fromArray(SPECIES, a, from + 2 * LANES);
        var a3 = fromArray(SPECIES, a, from + 3 * LANES);
        var x = broadcast(SPECIES, b[b0 + p]);
        c00 = a0.fma(x, c00);
        c10 = a1.fma(x, c10);
        c20 = a2.fma(x, c20);
        c30 = a3.fma(x, c30);
        x = broadcast(SPECIES, b[b1 + p]);
        c01 = a0.fma(x, c01);
        c11 = a1.fma(x, c11);
        c21 = a2.fma(x, c21);
        c31 = a3.fma(x, c31);
        x = broadcast(SPECIES, b[b2 + p]);
        c02 = a0.fma(x, c02);
        c12 = a1.fma(x, c12);
        c22 = a2.fma(x, c22);
        c32 = a3.fma(x, c32);
        x = broadcast(SPECIES, b[b3 + p]);
        c03 = a0.fma(x, c03);
        c13 = a1.fma(x, c13);
        c23 = a2.fma(x, c23);
        c33 = a3.fma(x, c33);
      }
      at = cAt + j * ldc;
      c00.intoArray(c, at);
      c10.intoArray(c, at + LANES);
      c20.intoArray(c, at + 2 * LANES);
      c30.intoArray(c, at + 3 * LANES);
      at = cAt + j1 * ldc;
      c01.intoArray(c, at);
      c11.intoArray(c, at + LANES);
      c21.intoArray(c, at + 2 * LANES);
      c31.intoArray(c, at + 3 * LANES);
      at = cAt + j2 * ldc;
      c02.intoArray(c, at);
      c12.intoArray(c, at + LANES);
      c22.intoArray(c, at + 2 * LANES);
      c32.intoArray(c, at + 3 * LANES);
      at = cAt + j3 * ldc;
      c03.intoArray(c, at);
      c13.intoArray(c, at + LANES);
      c23.intoArray(c, at + 2 * LANES);
      c33.intoArray(c, at + 3 * LANES);
    }
  }
}
