package dev.tilechol.inputs.matrix;

import java.util.function.DoubleUnaryOperator;

/**
 * M(ν, x) = 2 (x/2)^ν K(ν, x) / Γ(ν), for any ν > 0 and x ≥ 0.
 *
 * <p>K is found at the orders μ and μ + 1, where μ is ν less its nearest integer: by Temme's series
 * (1975) for small x, and by Steed's continued fraction (Thompson and Barnett 1987) beyond. The
 * order then rises through M itself, whose recurrence has only positive terms and, unlike K's, does
 * not overflow near x = 0.
 */
public final class MaternCorrelation implements DoubleUnaryOperator {
  private static final double EPSILON = 0x1p-56;
  private static final double SERIES_LIMIT = 1;

  /** From here on five terms of Debye's expansion reach double precision. */
  private static final double LARGE_ORDER = 300;

  /** Beyond this x, M underflows at every order up to {@link #LARGE_ORDER}. */
  private static final double UNDERFLOW = 1380;

  // The even and odd Taylor coefficients of 1 / Γ(1 + z).
  private static final double[] EVEN = {
    1.0,
    -0.6558780715202539,
    0.16653861138229148,
    -0.009621971527876973,
    -0.0011651675918590652,
    0.0001280502823881162,
    -1.2504934821426706e-06,
    -2.056338416977607e-07,
    5.002007644469223e-09,
    1.0434267116911005e-10,
    -3.696805618642206e-12
  };
  private static final double[] ODD = {
    0.5772156649015329, -0.04200263503409524, -0.04219773455554433, 0.0072189432466631,
    -0.00021524167411495098, -2.013485478078824e-05, 1.133027231981696e-06, 6.116095104481416e-09,
    -1.18127457048702e-09, 7.782263439905071e-12, 5.100370287454476e-13
  };

  // Debye's u(k, p) / p^k as polynomials in p², from DLMF 10.41.10 and its recurrence.
  private static final double[][] DEBYE = {
    {1},
    {3 / 24.0, -5 / 24.0},
    {81 / 1152.0, -462 / 1152.0, 385 / 1152.0},
    {30375 / 414720.0, -369603 / 414720.0, 765765 / 414720.0, -425425 / 414720.0},
    {
      4465125 / 39813120.0,
      -94121676 / 39813120.0,
      349922430 / 39813120.0,
      -446185740 / 39813120.0,
      185910725 / 39813120.0
    }
  };

  private final double nu;
  private final int steps;
  private final double mu;
  private final double even;
  private final double odd;

  /** The correlation at the given smoothness. */
  public MaternCorrelation(double smoothness) {
    nu = smoothness;
    steps = (int) Math.rint(smoothness);
    mu = smoothness - Math.rint(smoothness);
    even = polynomial(EVEN, mu * mu);
    odd = polynomial(ODD, mu * mu);
  }

  @Override
  public double applyAsDouble(double x) {
    if (x < Double.MIN_NORMAL) {
      return 1;
    }
    if (nu > LARGE_ORDER) {
      return Math.min(1, debye(x));
    }
    if (x > UNDERFLOW) {
      return 0;
    }
    return Math.min(1, x <= SERIES_LIMIT ? series(x) : continuedFraction(x));
  }

  private double series(double x) {
    double half = x / 2;
    double log = -StrictMath.log(half);
    double power = StrictMath.pow(half, mu);
    double exponent = mu * log;
    double sinh = Math.abs(exponent) < 1 ? StrictMath.sinh(exponent) : (1 / power - power) / 2;
    double cosh = (1 / power + power) / 2;
    double reflection = mu == 0 ? 1 : Math.PI * mu / StrictMath.sin(Math.PI * mu);
    double f = reflection * (even * (mu == 0 ? log : sinh / mu) - odd * cosh);
    double p = 0.5 / (power * (even + mu * odd));
    double q = 0.5 * power / (even - mu * odd);
    double c = 1;
    double lower = f;
    double upper = p;
    for (int k = 1; c > EPSILON * EPSILON; k++) {
      f = (k * f + p + q) / (k * k - mu * mu);
      p /= k - mu;
      q /= k + mu;
      c *= half * half / k;
      lower += c * f;
      upper += c * (p - k * f);
    }
    return raise(half, power * lower, power * upper);
  }

  private double continuedFraction(double x) {
    double first = 0.25 - mu * mu;
    double a = -first;
    double b = 2 * (1 + x);
    double d = 1 / b;
    double delta = d;
    double h = d;
    double previous = 0;
    double current = 1;
    double c = first;
    double q = first;
    double change = q * delta;
    double sum = change;
    for (int k = 1; Math.abs(change) > EPSILON; k++) {
      a -= 2 * k;
      c *= -a / (k + 1);
      double next = (previous - b * current) / a;
      previous = current;
      current = next;
      q += c * next;
      b += 2;
      d = 1 / (b + a * d);
      delta *= b * d - 1;
      h += delta;
      change = q * delta;
      sum += change;
    }
    // exp(-x) goes in as two halves, one on each side of the recurrence, so that nothing underflows
    // before the result does.
    double root = StrictMath.exp(-x / 2);
    double lower = root * StrictMath.pow(x / 2, mu) * Math.sqrt(Math.PI / (2 * x)) / (1 + sum);
    return root * raise(x / 2, lower, lower * (mu + x + 0.5 - first * h) / 2);
  }

  /** M(ν) from lower = (x/2)^μ K(μ) and upper = (x/2)^(μ+1) K(μ+1). */
  private double raise(double half, double lower, double upper) {
    double scale = 2 * (even + mu * odd);
    if (steps == 0) {
      return scale * mu * lower;
    }
    // M(v + 1) = M(v) + (x/2)² M(v - 1) / (v (v - 1)), where below holds M(v - 1) / (v - 1).
    double below = scale * lower;
    double value = scale * upper;
    for (int step = 1; step < steps; step++) {
      double order = mu + step;
      double next = value + half * half * below / order;
      below = value / order;
      value = next;
    }
    return value;
  }

  /** The uniform expansion of K(ν, νz) for large ν, divided by its own limit at z = 0. */
  private double debye(double x) {
    double z = x / nu;
    double root = StrictMath.hypot(1, z);
    if (Double.isInfinite(root)) {
      return 0;
    }
    double excess = z * (z / (1 + root));
    double leading = StrictMath.exp(nu * (StrictMath.log1p(excess / 2) - excess));
    return leading / Math.sqrt(root) * debyeSum(1 / root) / debyeSum(1);
  }

  private double debyeSum(double p) {
    double sum = 0;
    for (int k = DEBYE.length - 1; k >= 0; k--) {
      sum = polynomial(DEBYE[k], p * p) - sum * p / nu;
    }
    return sum;
  }

  private static double polynomial(double[] coefficients, double x) {
    double sum = 0;
    for (int k = coefficients.length - 1; k >= 0; k--) {
      sum = sum * x + coefficients[k];
    }
    return sum;
  }
}
