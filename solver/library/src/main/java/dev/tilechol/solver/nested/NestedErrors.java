package dev.tilechol.solver.nested;

import dev.tilechol.solver.factorization.LikelihoodError;
import dev.tilechol.solver.tree.KdTree;
import dev.tilechol.tlr.block.BlockCholesky;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.DoubleSummaryStatistics;
import java.util.OptionalDouble;

/**
 * What is known of a nested factor's errors from its distortion δ = ‖E‖, the Frobenius norm of E =
 * L⁻¹ A L⁻ᵀ - I, and the threshold that should give a wanted error. docs/accuracy.md derives them.
 *
 * @param firstOrder the share of δ that the trace of E may come to
 * @param amplification δ over the threshold and √n, as expected before the run
 * @param leastPivot the least variance that a sampled row has, given the others of its leaf
 * @param typicalPivot the geometric mean of those variances
 * @param noiseShare the mean share of the noise in them
 */
record NestedErrors(
    int n,
    double firstOrder,
    double amplification,
    double leastPivot,
    double typicalPivot,
    double noiseShare) {
  /** Squares of correlations below this are lost to rounding. */
  private static final double LEAST_THRESHOLD = 1e-7;

  /** Looser ones would suit a likelihood, but kriging would show them. */
  private static final double GREATEST_THRESHOLD = 3e-4;

  /** Problems this small cost nothing, and get all the digits that there are. */
  private static final int EXACT_SIZE = 4096;

  /** The share of the accuracy to aim at, so that the first try nearly always stands. */
  private static final double AIM = 0.25;

  /** The relative rounding error of a float, on average. */
  private static final double FLOAT_ROUNDING = 0x1p-25;

  private static final int SAMPLED_LEAVES = 8;

  /**
   * Factors a few leaves. Where noise is most of their pivots, a smooth field's errors are of first
   * order. Where pivots are tiny, near tiles amplify what is dropped.
   */
  static NestedErrors of(TreeCovariance covariance) {
    KdTree tree = covariance.tree();
    var work = new Workspace();
    var noiseShares = new DoubleSummaryStatistics();
    double least = 1;
    var logs = new DoubleSummaryStatistics();
    for (int i = 0; i < SAMPLED_LEAVES; i++) {
      int[] positions =
          tree.positions((int) ((1 + (0.3 + i * 0.618034) % 1) * (1 << tree.depth())));
      Matrix root =
          BlockCholesky.of(
                  covariance.among(positions, covariance.points(positions, work), work), work)
              .root();
      for (int j = 0; j < positions.length; j++) {
        // Rounded, so that processes with other vector widths agree.
        double pivot = Math.max(1e-16, rounded(root.get(j, j) * root.get(j, j)));
        least = Math.min(least, pivot);
        logs.accept(StrictMath.log(pivot));
        noiseShares.accept(Math.min(1, covariance.noise(positions[j]) / pivot));
      }
    }
    double smoothness = covariance.correlation().smoothness();
    boolean rough = smoothness <= 0.5;
    boolean analytic = smoothness > 3;
    return new NestedErrors(
        tree.size(),
        rough ? 0.02 : analytic ? 0.6 : rounded(0.02 + 0.58 * noiseShares.getAverage()),
        Math.max(rough ? 0.42 : analytic ? 1 : 0.7, (analytic ? 0.1 : 0.025) / Math.sqrt(least)),
        least,
        StrictMath.exp(logs.getAverage()),
        noiseShares.getAverage());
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
    double rounding = 10 * LikelihoodError.UNIT_ROUNDOFF * n / leastPivot;
    return threshold(wantedDistortion(Math.max(accuracy, rounding)) / Math.sqrt(n) / amplification);
  }

  /**
   * Whether a column may be kept as floats, whose rounding it magnifies so many times. A kriging
   * variance is what is left of 1, and gets that error whole.
   */
  boolean allowsFloats(double threshold, double magnification) {
    return threshold > LEAST_THRESHOLD
        && FLOAT_ROUNDING * magnification < Math.min(threshold / 2, 3e-4 * typicalPivot);
  }

  /** The same for a typical column, which whitens some thirty rows. */
  boolean expectsFloats(double threshold) {
    return allowsFloats(threshold, Math.sqrt(30 / typicalPivot));
  }

  /** A threshold that is so many times tighter; empty if there is none that would help. */
  static OptionalDouble tighter(double threshold, double times) {
    return threshold <= 1.5 * LEAST_THRESHOLD
            || threshold / Math.min(times, 30) < LEAST_THRESHOLD / 10
        ? OptionalDouble.empty()
        : OptionalDouble.of(threshold(threshold / Math.min(times, 300)));
  }

  private static double threshold(double wanted) {
    return rounded(Math.clamp(wanted, LEAST_THRESHOLD, GREATEST_THRESHOLD));
  }

  private static double rounded(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(2)).doubleValue();
  }
}
