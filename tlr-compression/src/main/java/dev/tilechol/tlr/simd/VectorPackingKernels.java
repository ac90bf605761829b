package dev.tilechol.tlr.simd;

import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Packing on the Vector API. No lane changes its width, which not every processor does fast. */
final class VectorPackingKernels implements PackingKernels {
  private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();
  private static final long WHOLE_BITS = Double.doubleToRawLongBits(WHOLE);
  private static final ScalarPackingKernels REST = new ScalarPackingKernels();

  /** Without their signs, doubles are ordered as their bits are, and NaN comes last. */
  @Override
  public double greatestMagnitude(int n, double[] x, int xAt) {
    LongVector greatest = LongVector.zero(LongVector.SPECIES_PREFERRED);
    int i = 0;
    for (; i <= n - LANES; i += LANES) {
      LongVector bits = DoubleVector.fromArray(SPECIES, x, xAt + i).reinterpretAsLongs();
      greatest = greatest.max(bits.and(Long.MAX_VALUE));
    }
    double ofVectors = greatest.reinterpretAsDoubles().reduceLanes(VectorOperators.MAX);
    return Math.max(ofVectors, REST.greatestMagnitude(n - i, x, xAt + i));
  }

  @Override
  public void pack(
      int n, double[] x, int xAt, double step, int bits, int band, double[] words, int at) {
    double inverse = 1 / step;
    double zero = WHOLE + (double) (1L << (bits - 1));
    int whole = n - n % LANES;
    for (int first = 0, bit = 0; first < whole; first += band, bit += bits) {
      int length = Math.min(band, whole - first);
      int low = at + bit / Long.SIZE * band;
      int shift = bit % Long.SIZE;
      for (int i = 0; i < length; i += LANES) {
        LongVector field =
            DoubleVector.fromArray(SPECIES, x, xAt + first + i)
                .mul(inverse)
                .add(zero)
                .reinterpretAsLongs()
                .and(~WHOLE_BITS);
        field
            .lanewise(LSHL, shift)
            .or(DoubleVector.fromArray(SPECIES, words, low + i).reinterpretAsLongs())
            .reinterpretAsDoubles()
            .intoArray(words, low + i);
        if (shift + bits > Long.SIZE) {
          field
              .lanewise(LSHR, Long.SIZE - shift)
              .reinterpretAsDoubles()
              .intoArray(words, low + band + i);
        }
      }
    }
    ScalarPackingKernels.packFrom(whole, n, x, xAt, step, bits, band, words, at);
  }

  @Override
  public void unpack(
      int n, double[] x, int xAt, double step, int bits, int band, double[] words, int at) {
    double zero = WHOLE + (double) (1L << (bits - 1));
    long mask = (1L << bits) - 1;
    int whole = n - n % LANES;
    for (int first = 0, bit = 0; first < whole; first += band, bit += bits) {
      int length = Math.min(band, whole - first);
      int low = at + bit / Long.SIZE * band;
      int shift = bit % Long.SIZE;
      if (shift + bits <= Long.SIZE) {
        for (int i = 0; i < length; i += LANES) {
          DoubleVector.fromArray(SPECIES, words, low + i)
              .reinterpretAsLongs()
              .lanewise(LSHR, shift)
              .and(mask)
              .or(WHOLE_BITS)
              .reinterpretAsDoubles()
              .sub(zero)
              .mul(step)
              .intoArray(x, xAt + first + i);
        }
      } else {
        for (int i = 0; i < length; i += LANES) {
          LongVector high =
              DoubleVector.fromArray(SPECIES, words, low + band + i)
                  .reinterpretAsLongs()
                  .lanewise(LSHL, Long.SIZE - shift);
          DoubleVector.fromArray(SPECIES, words, low + i)
              .reinterpretAsLongs()
              .lanewise(LSHR, shift)
              .or(high)
              .and(mask)
              .or(WHOLE_BITS)
              .reinterpretAsDoubles()
              .sub(zero)
              .mul(step)
              .intoArray(x, xAt + first + i);
        }
      }
    }
    ScalarPackingKernels.unpackFrom(whole, n, x, xAt, step, bits, band, words, at);
  }
}
