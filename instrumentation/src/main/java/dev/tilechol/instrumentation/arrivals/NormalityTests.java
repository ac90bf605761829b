package dev.tilechol.instrumentation.arrivals;

import static java.lang.Math.exp;
import static java.lang.Math.log;
import static java.lang.Math.sqrt;

import java.util.Arrays;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.InverseErfc;

/** The p-values of three tests of whether a sample is normal, with unknown mean and variance. */
final class NormalityTests {
  /** The kurtosis test's approximation needs this many. */
  static final int MIN_SIZE = 20;

  /** Royston's approximation holds up to this many. */
  static final int MAX_SIZE = 5000;

  private final int n;

  /** The sample in order, less its mean, and over the root of its mean square. */
  private final double[] z;

  /** The sample has from {@link #MIN_SIZE} to {@link #MAX_SIZE} values, which are not all equal. */
  NormalityTests(double[] sample) {
    n = sample.length;
    z = sample.clone();
    Arrays.sort(z);
    double mean = moment(1);
    for (int i = 0; i < n; i++) {
      z[i] -= mean;
    }
    double scale = sqrt(moment(2));
    for (int i = 0; i < n; i++) {
      z[i] /= scale;
    }
  }

  /** D'Agostino and Pearson's K², the sum of two squared normal scores: χ² with two degrees. */
  double dagostino() {
    double skewness = skewnessScore(n, moment(3));
    double kurtosis = kurtosisScore(n, moment(4));
    return exp(-(skewness * skewness + kurtosis * kurtosis) / 2);
  }

  /** D'Agostino's transformation of √b₁. */
  private static double skewnessScore(double n, double skewness) {
    double y = skewness * sqrt((n + 1) * (n + 3) / (6 * (n - 2)));
    double beta =
        3 * (n * n + 27 * n - 70) * (n + 1) * (n + 3) / ((n - 2) * (n + 5) * (n + 7) * (n + 9));
    double w2 = sqrt(2 * (beta - 1)) - 1;
    double x = Math.abs(y) / sqrt(2 / (w2 - 1));
    return log(x + sqrt(x * x + 1)) / sqrt(log(w2) / 2);
  }

  /** Anscombe and Glynn's transformation of b₂. */
  private static double kurtosisScore(double n, double kurtosis) {
    double variance = 24 * n * (n - 2) * (n - 3) / ((n + 1) * (n + 1) * (n + 3) * (n + 5));
    double x = (kurtosis - 3 * (n - 1) / (n + 1)) / sqrt(variance);
    double skew = 6 * (n * n - 5 * n + 2) / ((n + 7) * (n + 9));
    skew *= sqrt(6 * (n + 3) * (n + 5) / (n * (n - 2) * (n - 3)));
    double a = 6 + 8 / skew * (2 / skew + sqrt(1 + 4 / (skew * skew)));
    double root = Math.cbrt((1 - 2 / a) / (1 + x * sqrt(2 / (a - 4))));
    return (1 - 2 / (9 * a) - root) / sqrt(2 / (9 * a));
  }

  /** Shapiro and Wilk's W, with Royston's weights and his normal approximation of log(1 - W). */
  double shapiroWilk() {
    double[] scores = new double[n / 2];
    double squares = 0;
    for (int i = 0; i < scores.length; i++) {
      scores[i] = sqrt(2) * InverseErfc.value(2 * (i + 0.625) / (n + 0.25));
      squares += 2 * scores[i] * scores[i];
    }
    double u = 1 / sqrt(n);
    double first = scores[0] / sqrt(squares);
    double second = scores[1] / sqrt(squares);
    double inner = squares * (1 - 2 * first * first - 2 * second * second);
    first += polynomial(u, 0, 0.221157, -0.147981, -2.071190, 4.434685, -2.706056);
    second += polynomial(u, 0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633);
    double scale = sqrt(inner / (1 - 2 * first * first - 2 * second * second));
    double sum = first * (z[n - 1] - z[0]) + second * (z[n - 2] - z[1]);
    for (int i = 2; i < scores.length; i++) {
      sum += scores[i] / scale * (z[n - 1 - i] - z[i]);
    }
    double mean = polynomial(log(n), -1.5861, -0.31082, -0.083751, 0.0038915);
    double deviation = exp(polynomial(log(n), -0.4803, -0.082676, 0.0030302));
    return above((log(Math.max(0, 1 - sum * sum / n)) - mean) / deviation);
  }

  /** Anderson and Darling's A², with the correction and the curves of D'Agostino and Stephens. */
  double andersonDarling() {
    double scale = sqrt((n - 1.0) / n);
    double sum = 0;
    for (int i = 0; i < n; i++) {
      sum += (2.0 * i + 1) * (log(above(-scale * z[i])) + log(above(scale * z[n - 1 - i])));
    }
    // The last curve is fitted only so far, and rises again a long way beyond.
    double a = Math.min(10, (-n - sum / n) * polynomial(1.0 / n, 1, 0.75, 2.25));
    if (a < 0.2) {
      return 1 - exp(polynomial(a, -13.436, 101.14, -223.73));
    }
    if (a < 0.34) {
      return 1 - exp(polynomial(a, -8.318, 42.796, -59.938));
    }
    return exp(
        a < 0.6 ? polynomial(a, 0.9177, -4.279, -1.38) : polynomial(a, 1.2937, -5.709, 0.0186));
  }

  private double moment(int order) {
    double sum = 0;
    for (double value : z) {
      sum += Math.pow(value, order);
    }
    return sum / n;
  }

  /** The chance that a standard normal value exceeds x. */
  private static double above(double x) {
    return Erfc.value(x / sqrt(2)) / 2;
  }

  /** The coefficients start with the constant. */
  private static double polynomial(double x, double... coefficients) {
    double sum = 0;
    for (int i = coefficients.length - 1; i >= 0; i--) {
      sum = sum * x + coefficients[i];
    }
    return sum;
  }
}
