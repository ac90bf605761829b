package dev.tilechol.solver.flat.driver;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.OptionalDouble;

/** Where the flat factorization's default tolerance starts, and the steps by which it tightens. */
public final class FlatTolerances {
  private static final double LOOSEST_START = 1e-8;
  private static final double TIGHTEST_START = 1e-12;

  /** Below this, compression drops nothing but rounding errors, so the next step is dense. */
  private static final double TIGHTEST = 1e-14;

  private FlatTolerances() {}

  /** The nugget, as a share of the variance, bounds the least eigenvalue; 0 if there is none. */
  public static double start(double relativeNugget) {
    if (relativeNugget == 0) {
      return LOOSEST_START;
    }
    double wanted = Math.clamp(1e-4 * relativeNugget, TIGHTEST_START, LOOSEST_START);
    return BigDecimal.valueOf(wanted).round(new MathContext(1)).doubleValue();
  }

  /** The tolerance to try after a breakdown; empty after a dense one. */
  static OptionalDouble afterBreakdown(double tolerance) {
    return tighter(tolerance, Math.min(LOOSEST_START, tolerance / 100));
  }

  /** The tolerance that should shrink the error to this share; empty after a dense factor. */
  static OptionalDouble afterError(double tolerance, double wantedShare) {
    // The error is about proportional to the tolerance; the margin spares a third attempt.
    return tighter(tolerance, tolerance * wantedShare / 4);
  }

  private static OptionalDouble tighter(double tolerance, double wanted) {
    if (tolerance <= TIGHTEST) {
      return tolerance == 0 ? OptionalDouble.empty() : OptionalDouble.of(0);
    }
    int exponent = (int) Math.floor(StrictMath.log10(wanted > TIGHTEST ? wanted : TIGHTEST) + 1e-9);
    return OptionalDouble.of(BigDecimal.ONE.scaleByPowerOfTen(exponent).doubleValue());
  }
}
