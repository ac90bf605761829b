package dev.tilechol.tlr.simd;

/**
 * The innermost loops that keep numbers as whole steps, in fields of any number of bits. A field of
 * b bits holds the steps plus 2^(b-1).
 *
 * <p>Entries are dealt in turn to {@link #STREAMS} streams of bits, whose 64-bit words take turns
 * too. So a vector of any width shifts all its lanes alike. The words lie in arrays of doubles, as
 * raw bits, and one more word of each stream must follow the last that is used.
 */
public interface PackingKernels {
  int STREAMS = 8;

  /** From here on doubles are whole numbers, and their low bits are the excess over this. */
  double WHOLE = 0x1p52;

  /** The greatest absolute value, or NaN if there is one. */
  double greatestMagnitude(int n, double[] x, int xAt);

  /**
   * Rounds each x to steps, which must fit their fields, and writes those. The first word of each
   * stream must be clear.
   */
  void pack(int n, double[] x, int xAt, double step, int bits, double[] words, int at);

  /** Sets each x to the steps that its field holds. */
  void unpack(int n, double[] x, int xAt, double step, int bits, double[] words, int at);
}
