package dev.tilechol.solver.nested;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.OptionalDouble;

/**
 * What is known of a nested factor's errors from its distortion δ = ‖E‖, the Frobenius norm of E =
 * L⁻¹ A L⁻ᵀ - I, and the threshold that should give a wanted error. docs/accuracy.md derives them.
 *
 * @param firstOrder the share of δ that the trace of E may come to
 */
record NestedErrors(int n, double firstOrder) {
  /** Squares of correlations below this are lost to rounding. */
  static final double LEAST_THRESHOLD = 1e-7;

  private static final double GREATEST_THRESHOLD = 1e-3;

  /** Problems this small cost nothing, and get all the digits that there are. */
  private static final int EXACT_SIZE = 4096;

  /** The share of the accuracy to aim at, so that the first try nearly always stands. */
  private static final double AIM = 0.25;

  static NestedErrors of(TreeCovariance covariance) {
    boolean rough = covariance.correlation().smoothness() <= 0.5;
    return new NestedErrors(covariance.tree().size(), rough ? 0.05 : 1);
  }

  /** log det(I + E) = tr E - δ²/2 + ..., which says nothing once δ nears 1. */
  double ofLogDeterminant(double distortion) {
    return distortion * distortion + firstOrder * distortion;
  }

  /** The distortion at which that error is its share of the accuracy. */
  double wantedDistortion(double accuracy) {
    double error = AIM * Math.min(accuracy, 0.4);
    return 2 * error / (firstOrder + Math.sqrt(firstOrder * firstOrder + 4 * error));
  }

  /** Each tile adds about the square of the threshold to δ². */
  double startingThreshold(double accuracy) {
    if (n <= EXACT_SIZE) {
      return LEAST_THRESHOLD;
    }
    return rounded(wantedDistortion(accuracy) / Math.sqrt(n) / (firstOrder < 1 ? 0.42 : 1));
  }

  /** A threshold that is so many times tighter; empty if there is none that would help. */
  static OptionalDouble tighter(double threshold, double times) {
    return threshold <= 1.5 * LEAST_THRESHOLD
            || threshold / Math.min(times, 30) < LEAST_THRESHOLD / 10
        ? OptionalDouble.empty()
        : OptionalDouble.of(rounded(threshold / Math.min(times, 300)));
  }

  private static double rounded(double threshold) {
    return BigDecimal.valueOf(Math.clamp(threshold, LEAST_THRESHOLD, GREATEST_THRESHOLD))
        .round(new MathContext(2))
        .doubleValue();
  }
}
