package dev.tilechol.tlr.simd;

import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Covariance evaluation on the Vector API. What does not fill a vector goes to the scalar loops. It
 * uses no masks, which C2 does not compile for every width.
 */
final class VectorRadialKernels implements RadialKernels {
  private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();
  private static final RadialKernels REST = new ScalarRadialKernels();

  /** Adding this rounds to an integer, and leaves that integer plus 1023 in the lowest bits. */
  private static final double ROUNDER = 0x1.8p52 + 1023;

  /** Adding and subtracting this rounds all below exp(LEAST_EXPONENT) to zero. */
  private static final double FLUSHER = 0x1p-278;

  private static final double LOG2_E = 0x1.71547652b82fep0;
  private static final double LN2_HIGH = 0x1.62e42fefa39efp-1;
  private static final double LN2_LOW = 0x1.abc9e3b39803fp-56;

  /** Values that share one pass over a polynomial's coefficients: four chains hide the latency. */
  private static final int GROUP = 4 * LANES;

  /** A group spread over more octaves than this is cheaper one value at a time. */
  private static final int MOST_OCTAVES = 10;

  @Override
  public void addSquaredDifferences(
      int n, double[] x, int xAt, double centre, double[] values, int at) {
    int whole = SPECIES.loopBound(n);
    for (int i = 0; i < whole; i += LANES) {
      DoubleVector difference = DoubleVector.fromArray(SPECIES, x, xAt + i).sub(centre);
      difference
          .fma(difference, DoubleVector.fromArray(SPECIES, values, at + i))
          .intoArray(values, at + i);
    }
    REST.addSquaredDifferences(n - whole, x, xAt + whole, centre, values, at + whole);
  }

  @Override
  public void exponential(int n, double[] values, int at) {
    int whole = SPECIES.loopBound(n);
    exp(whole, true, -1, values, at);
    REST.exponential(n - whole, values, at + whole);
  }

  @Override
  public void gaussian(int n, double[] values, int at) {
    int whole = SPECIES.loopBound(n);
    exp(whole, false, -0.5, values, at);
    REST.gaussian(n - whole, values, at + whole);
  }

  @Override
  public void wendland(int n, double[] values, int at) {
    int whole = SPECIES.loopBound(n);
    for (int i = at; i < at + whole; i += LANES) {
      DoubleVector x = DoubleVector.fromArray(SPECIES, values, i).sqrt().min(1);
      DoubleVector square = x.sub(1).mul(x.sub(1));
      square.mul(square).mul(x.fma(4, 1)).intoArray(values, i);
    }
    REST.wendland(n - whole, values, at + whole);
  }

  @Override
  public void spherical(int n, double[] values, int at) {
    int whole = SPECIES.loopBound(n);
    for (int i = at; i < at + whole; i += LANES) {
      DoubleVector x = DoubleVector.fromArray(SPECIES, values, i).sqrt().min(1);
      x.sub(1).mul(x.sub(1)).mul(x.fma(0.5, 1)).intoArray(values, i);
    }
    REST.spherical(n - whole, values, at + whole);
  }

  private static void roots(int n, double[] values, int at) {
    for (int i = at; i < at + n; i += LANES) {
      DoubleVector.fromArray(SPECIES, values, i).sqrt().intoArray(values, i);
    }
  }

  /**
   * Replaces s by exp(factor s) = 2^k exp(r), with |r| at most ln(2) / 2, where the Taylor series
   * to r^13 is exact to rounding. The API's own EXP changes its bits when it is compiled.
   */
  private static void exp(int n, boolean root, double factor, double[] values, int at) {
    // Positive doubles are ordered as their upper halves are, and an integer minimum is far
    // cheaper.
    long most = Double.doubleToRawLongBits(2 * LEAST_EXPONENT / factor) | Integer.MAX_VALUE;
    var cap =
        DoubleVector.broadcast(SPECIES, Double.longBitsToDouble(most & ~(1L << 31)))
            .reinterpretAsInts();
    for (int i = at; i < at + n; i += LANES) {
      DoubleVector s = DoubleVector.fromArray(SPECIES, values, i);
      if (root) {
        s = s.sqrt();
      }
      DoubleVector x = s.reinterpretAsInts().min(cap).reinterpretAsDoubles().mul(factor);
      DoubleVector rounded = x.fma(LOG2_E, ROUNDER);
      DoubleVector k = rounded.sub(ROUNDER);
      DoubleVector r = k.fma(DoubleVector.broadcast(SPECIES, -LN2_HIGH), x);
      r = k.fma(DoubleVector.broadcast(SPECIES, -LN2_LOW), r);
      // Short chains, since the latency of one long one bounds the loop.
      DoubleVector r2 = r.mul(r);
      DoubleVector r4 = r2.mul(r2);
      DoubleVector high =
          r.fma(1 / 6227020800.0, 1 / 479001600.0).fma(r2, r.fma(1 / 39916800.0, 1 / 3628800.0));
      DoubleVector middle = r.fma(1 / 362880.0, 1 / 40320.0).fma(r2, r.fma(1 / 5040.0, 1 / 720.0));
      DoubleVector low = r.fma(1 / 120.0, 1 / 24.0).fma(r2, r.fma(1 / 6.0, 0.5));
      DoubleVector p = high.fma(r4, middle).fma(r4, low).fma(r2, r).add(1);
      DoubleVector power = rounded.reinterpretAsLongs().lanewise(LSHL, 52).reinterpretAsDoubles();
      p.mul(power).add(FLUSHER).sub(FLUSHER).intoArray(values, i);
    }
  }

  /**
   * Neighbours lie at like distances, so a group needs few octaves. Each is evaluated for the whole
   * group, with its coefficients broadcast; gathering them lane by lane would cost far more.
   */
  @Override
  public void tabulated(int n, OctaveTable table, double[] values, int at) {
    int whole = n - n % GROUP;
    roots(whole, values, at);
    for (int i = at; i < at + whole; i += GROUP) {
      int least = Integer.MAX_VALUE;
      int most = 0;
      for (int j = i; j < i + GROUP; j++) {
        if (values[j] == 0) {
          // A point's correlation with itself lies in no octave, and is done.
          values[j] = -1;
        } else {
          int exponent = (int) (Double.doubleToRawLongBits(values[j]) >>> 52);
          least = Math.min(least, exponent);
          most = Math.max(most, exponent);
        }
      }
      if (least >= table.endExponent()) {
        for (int j = i; j < i + GROUP; j++) {
          values[j] = values[j] < 0 ? 1 : 0;
        }
      } else if (least < OctaveTable.FIRST_EXPONENT || most - least > MOST_OCTAVES) {
        for (int j = i; j < i + GROUP; j++) {
          values[j] = values[j] < 0 ? 1 : table.at(values[j]);
        }
      } else {
        for (int exponent = least; exponent <= most; exponent++) {
          octave(table.coefficients(exponent), exponent, values, i);
        }
        dropSigns(values, i);
      }
    }
    REST.tabulated(n - whole, table, values, at + whole);
  }

  /**
   * Replaces the distances of one octave by minus their function values. The sign marks them as
   * done, since their top twelve bits then match no exponent.
   */
  private static void octave(double[] coefficients, int exponent, double[] values, int at) {
    DoubleVector x0 = DoubleVector.fromArray(SPECIES, values, at);
    DoubleVector x1 = DoubleVector.fromArray(SPECIES, values, at + LANES);
    DoubleVector x2 = DoubleVector.fromArray(SPECIES, values, at + 2 * LANES);
    DoubleVector x3 = DoubleVector.fromArray(SPECIES, values, at + 3 * LANES);

    double scale = Double.longBitsToDouble((2047L - exponent) << 52);
    DoubleVector t0 = x0.fma(scale, -3);
    DoubleVector t1 = x1.fma(scale, -3);
    DoubleVector t2 = x2.fma(scale, -3);
    DoubleVector t3 = x3.fma(scale, -3);
    DoubleVector p0 = DoubleVector.zero(SPECIES);
    DoubleVector p1 = p0;
    DoubleVector p2 = p0;
    DoubleVector p3 = p0;
    for (double coefficient : coefficients) {
      DoubleVector c = DoubleVector.broadcast(SPECIES, coefficient);
      p0 = p0.fma(t0, c);
      p1 = p1.fma(t1, c);
      p2 = p2.fma(t2, c);
      p3 = p3.fma(t3, c);
    }
    LongVector bits0 = x0.reinterpretAsLongs();
    bits0
        .bitwiseBlend(
            p0.abs().neg().reinterpretAsLongs(),
            bits0.lanewise(LSHR, 52).lanewise(XOR, exponent).sub(1).lanewise(LSHR, 63).neg())
        .reinterpretAsDoubles()
        .intoArray(values, at);
    LongVector bits1 = x1.reinterpretAsLongs();
    bits1
        .bitwiseBlend(
            p1.abs().neg().reinterpretAsLongs(),
            bits1.lanewise(LSHR, 52).lanewise(XOR, exponent).sub(1).lanewise(LSHR, 63).neg())
        .reinterpretAsDoubles()
        .intoArray(values, at + LANES);
    LongVector bits2 = x2.reinterpretAsLongs();
    bits2
        .bitwiseBlend(
            p2.abs().neg().reinterpretAsLongs(),
            bits2.lanewise(LSHR, 52).lanewise(XOR, exponent).sub(1).lanewise(LSHR, 63).neg())
        .reinterpretAsDoubles()
        .intoArray(values, at + 2 * LANES);
    LongVector bits3 = x3.reinterpretAsLongs();
    bits3
        .bitwiseBlend(
            p3.abs().neg().reinterpretAsLongs(),
            bits3.lanewise(LSHR, 52).lanewise(XOR, exponent).sub(1).lanewise(LSHR, 63).neg())
        .reinterpretAsDoubles()
        .intoArray(values, at + 3 * LANES);
  }

  private static void dropSigns(double[] values, int at) {
    for (int i = at; i < at + GROUP; i += LANES) {
      DoubleVector.fromArray(SPECIES, values, i).abs().intoArray(values, i);
    }
  }

  @Override
  public void weigh(
      int n, double[] weights, int weightsAt, double factor, double[] values, int at) {
    int whole = SPECIES.loopBound(n);
    for (int i = 0; i < whole; i += LANES) {
      DoubleVector.fromArray(SPECIES, weights, weightsAt + i)
          .mul(factor)
          .mul(DoubleVector.fromArray(SPECIES, values, at + i))
          .intoArray(values, at + i);
    }
    REST.weigh(n - whole, weights, weightsAt + whole, factor, values, at + whole);
  }
}
