package dev.tilechol.tlr.simd;

/**
 * The innermost loops that keep numbers as whole steps, in fields of any number of bits. A field of
 * b bits holds the steps plus 2^(b-1).
 *
 * <p>The entries are cut into bands of equal length, and the 64-bit words too. The i-th entries of
 * all bands follow each other in the bits of the i-th words of all bands. So a whole band is
 * shifted alike, on vectors of any width. The words lie in arrays of doubles, as raw bits.
 */
public interface PackingKernels {
  /** The length of a band is a multiple of this. */
  int BAND_GRAIN = 8;

  /** From here on doubles are whole numbers, and their low bits are the excess over this. */
  double WHOLE = 0x1p52;

  /** The greatest absolute value, or NaN if there is one. */
  double greatestMagnitude(int n, double[] x, int xAt);

  /** Rounds each x to steps, which must fit their fields, and writes those into clear words. */
  void pack(int n, double[] x, int xAt, double step, int bits, int band, double[] words, int at);

  /** Sets each x to the steps that its field holds. */
  void unpack(int n, double[] x, int xAt, double step, int bits, int band, double[] words, int at);
}
