package dev.tilechol.tlr.radial;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.simd.Simd;

/** Products and sums of padded blocks of one shape, entry by entry and with their padding. */
public final class Entrywise {
  private Entrywise() {}

  /** C = alpha A ∘ C. */
  public static void multiply(double alpha, Matrix a, Matrix c) {
    Simd.RADIAL.weigh(length(c), a.data(), a.index(0, 0), alpha, c.data(), c.index(0, 0));
  }

  /** Multiplies column j of C by alpha and by column k of A. */
  public static void multiplyColumn(double alpha, Matrix a, int k, Matrix c, int j) {
    Simd.RADIAL.weigh(c.stride(), a.data(), a.index(0, k), alpha, c.data(), c.index(0, j));
  }

  /** C += alpha A. */
  public static void add(double alpha, Matrix a, Matrix c) {
    var _ =
        Simd.KERNELS.addScaled(length(c), alpha, a.data(), a.index(0, 0), c.data(), c.index(0, 0));
  }

  private static int length(Matrix block) {
    return block.stride() * block.columns();
  }
}
