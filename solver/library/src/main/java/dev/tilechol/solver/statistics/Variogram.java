package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.covariance.Embedding;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/**
 * The empirical variogram, in bins of equal width up to {@code reach}. An empty bin holds NaN.
 * Distances are the covariance's own, with its anisotropy and time scale.
 */
@SuppressWarnings("ArrayRecordComponent")
public record Variogram(double[] distances, double[] semivariances, double reach) {
  private static final int BINS = 24;
  private static final double MOST_PAIRS = 5e7;

  /** From the residuals of a trend, as far as the correlation lasts or half the points' extent. */
  public static Variogram of(Points points, double[] residuals, Covariance covariance) {
    double[][] axes = new Embedding(covariance, points).axes(points);
    double reach = Vectors.diagonal(axes) / 2;
    DoubleUnaryOperator correlation = covariance.correlation();
    for (int cut = 0; cut < 10 && correlation.applyAsDouble(reach / 2) < 0.02; cut++) {
      reach *= 0.75;
    }
    double[] counts = new double[BINS];
    double[] distances = new double[BINS];
    double[] halves = new double[BINS];
    int n = residuals.length;
    int stride = (int) Math.ceil(n / 2.0 * n / MOST_PAIRS);
    for (int i = 0; i < n; i += stride) {
      for (int j = 0; j < i; j++) {
        double x = Math.sqrt(Embedding.squaredDistance(axes, i, j));
        if (x < reach) {
          int bin = Math.min(BINS - 1, (int) (x / reach * BINS));
          counts[bin]++;
          distances[bin] += x * covariance.range();
          halves[bin] += (residuals[i] - residuals[j]) * (residuals[i] - residuals[j]) / 2;
        }
      }
    }
    Arrays.setAll(distances, bin -> distances[bin] / counts[bin]);
    Arrays.setAll(halves, bin -> halves[bin] / counts[bin]);
    return new Variogram(distances, halves, reach * covariance.range());
  }
}
