package dev.tilechol.tlr.simd;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

/** Packing in plain Java, with the same bits as on vectors. */
final class ScalarPackingKernels implements PackingKernels {
  private static final long WHOLE_BITS = doubleToRawLongBits(WHOLE);

  @Override
  public double greatestMagnitude(int n, double[] x, int xAt) {
    double greatest = 0;
    for (int i = 0; i < n; i++) {
      greatest = Math.max(greatest, Math.abs(x[xAt + i]));
    }
    return greatest;
  }

  @Override
  public void pack(
      int n, double[] x, int xAt, double step, int bits, int band, double[] words, int at) {
    packFrom(0, n, x, xAt, step, bits, band, words, at);
  }

  static void packFrom(
      int first,
      int n,
      double[] x,
      int xAt,
      double step,
      int bits,
      int band,
      double[] words,
      int at) {
    double inverse = 1 / step;
    double zero = WHOLE + (double) (1L << (bits - 1));
    for (int i = first; i < n; i++) {
      int bit = i / band * bits;
      int low = at + bit / Long.SIZE * band + i % band;
      int shift = bit % Long.SIZE;
      long field = doubleToRawLongBits(x[xAt + i] * inverse + zero) & ~WHOLE_BITS;
      words[low] = longBitsToDouble(doubleToRawLongBits(words[low]) | field << shift);
      if (shift + bits > Long.SIZE) {
        words[low + band] = longBitsToDouble(field >>> (Long.SIZE - shift));
      }
    }
  }

  @Override
  public void unpack(
      int n, double[] x, int xAt, double step, int bits, int band, double[] words, int at) {
    unpackFrom(0, n, x, xAt, step, bits, band, words, at);
  }

  static void unpackFrom(
      int first,
      int n,
      double[] x,
      int xAt,
      double step,
      int bits,
      int band,
      double[] words,
      int at) {
    double zero = WHOLE + (double) (1L << (bits - 1));
    long mask = (1L << bits) - 1;
    for (int i = first; i < n; i++) {
      int bit = i / band * bits;
      int low = at + bit / Long.SIZE * band + i % band;
      int shift = bit % Long.SIZE;
      long field = doubleToRawLongBits(words[low]) >>> shift;
      if (shift + bits > Long.SIZE) {
        field |= doubleToRawLongBits(words[low + band]) << (Long.SIZE - shift);
      }
      x[xAt + i] = (longBitsToDouble((field & mask) | WHOLE_BITS) - zero) * step;
    }
  }
}
