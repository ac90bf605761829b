package dev.tilechol.tlr.simd;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * A correlation function as one polynomial for each octave [2^e, 2^(e+1)) of distance, to an
 * absolute error near that of the function itself. The function must fall from 1 to 0 and be
 * analytic except at 0: octaves shrink towards that singularity, so one degree serves them all.
 */
public final class OctaveTable {
  /** The biased exponent of the first octave. Smaller distances go to the function itself. */
  static final int FIRST_EXPONENT = 1023 - 30;

  private static final int NODES = 32;
  private static final double NEGLIGIBLE_TERM = 1.5e-16;
  private static final double NEGLIGIBLE_VALUE = 1e-20;
  private static final double[] ZERO = {0};

  private final DoubleUnaryOperator function;
  private final double[][] polynomials;

  public OctaveTable(DoubleUnaryOperator function) {
    this.function = function;
    double[] cosines = new double[4 * NODES];
    for (int i = 0; i < cosines.length; i++) {
      cosines[i] = StrictMath.cos(Math.PI * i / (2 * NODES));
    }
    List<double[]> octaves = new ArrayList<>();
    double start = Math.scalb(1.0, FIRST_EXPONENT - 1023);
    for (;
        start < Double.MAX_VALUE / 4 && function.applyAsDouble(start) > NEGLIGIBLE_VALUE;
        start *= 2) {
      octaves.add(monomials(chebyshev(function, start, cosines)));
    }
    polynomials = octaves.toArray(new double[0][]);
  }

  /** The function at distance x. */
  public double at(double x) {
    int exponent = Math.getExponent(x) + 1023;
    if (exponent < FIRST_EXPONENT) {
      return x == 0 ? 1 : function.applyAsDouble(x);
    }
    if (exponent >= endExponent()) {
      return 0;
    }
    double t = Math.scalb(x, 1024 - exponent) - 3;
    double sum = 0;
    for (double coefficient : coefficients(exponent)) {
      sum = sum * t + coefficient;
    }
    return Math.abs(sum);
  }

  /** The biased exponent from which the function is zero. */
  int endExponent() {
    return FIRST_EXPONENT + polynomials.length;
  }

  /** An octave's polynomial in t = 2 x / 2^e - 3, highest power first. */
  double[] coefficients(int exponent) {
    return exponent < endExponent() ? polynomials[exponent - FIRST_EXPONENT] : ZERO;
  }

  /** The Chebyshev series of the octave from {@code start}, without its negligible tail. */
  private static double[] chebyshev(DoubleUnaryOperator function, double start, double[] cosines) {
    // Sums of differences from the middle value round far less than sums of values near 1.
    double middle = function.applyAsDouble(1.5 * start);
    double[] series = new double[NODES];
    for (int node = 0; node < NODES; node++) {
      double value = function.applyAsDouble(start * (1.5 + cosines[2 * node + 1] / 2)) - middle;
      for (int k = 0; k < NODES; k++) {
        series[k] += value * cosines[k * (2 * node + 1) % cosines.length] * 2 / NODES;
      }
    }
    series[0] = series[0] / 2 + middle;
    int terms = NODES;
    while (terms > 1 && Math.abs(series[terms - 1]) < NEGLIGIBLE_TERM) {
      terms--;
    }
    return Arrays.copyOf(series, terms);
  }

  private static double[] monomials(double[] series) {
    int terms = series.length;
    double[] result = new double[terms];
    double[] previous = new double[terms + 1];
    double[] current = new double[terms + 1];
    current[0] = 1;
    for (int k = 0; k < terms; k++) {
      double[] next = new double[terms + 1];
      for (int power = 0; power <= k; power++) {
        result[terms - 1 - power] += series[k] * current[power];
        // T(k+1) = 2 t T(k) - T(k-1), but T(1) = t.
        next[power + 1] += (k == 0 ? 1 : 2) * current[power];
        next[power] -= previous[power];
      }
      previous = current;
      current = next;
    }
    return result;
  }
}
