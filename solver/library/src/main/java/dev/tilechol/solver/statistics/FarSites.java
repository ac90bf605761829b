package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.covariance.Embedding;
import dev.tilechol.instrumentation.text.Figures;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.StringJoiner;

/**
 * Finds sites that all lie where the data say nothing, as those in other units or with swapped axes
 * do. Time plays no part, so that a forecast may reach as far ahead as it likes.
 */
public final class FarSites {
  /** Below this correlation, kriging gives the mean. */
  private static final double NO_CORRELATION = 0.01;

  private FarSites() {}

  /**
   * Refuses sites that are all further from the box around the data than its diagonal, and than the
   * correlation reaches.
   *
   * @param override what the user can give to have them accepted
   */
  public static void refuse(Points data, Points sites, Covariance covariance, String override) {
    Embedding.requireSameKind(data, sites);
    double[][] box = Embedding.cartesian(data);
    double[][] axes = Embedding.cartesian(sites);
    double[] gaps = new double[sites.size()];
    for (int axis = 0; axis < axes.length; axis++) {
      DoubleSummaryStatistics side = Arrays.stream(box[axis]).summaryStatistics();
      for (int i = 0; i < gaps.length; i++) {
        double outside = axes[axis][i] - Math.clamp(axes[axis][i], side.getMin(), side.getMax());
        gaps[i] += outside * outside;
      }
    }
    double gap = Math.sqrt(Arrays.stream(gaps).min().orElseThrow());
    double longestRange = covariance.range() * Math.max(1, covariance.anisotropyRatio());
    if (gap > Vectors.diagonal(box)
        && Math.abs(covariance.correlation().applyAsDouble(gap / longestRange)) < NO_CORRELATION) {
      throw BadInputException.of(
          "the sites all lie far beyond the data and the range: they span "
              + extent(sites)
              + ", and the data "
              + extent(data)
              + ". Are they in other units, or are their axes swapped? If they are right, give "
              + override);
    }
  }

  private static String extent(Points points) {
    var sides = new StringJoiner(" by ");
    for (int axis = 0; axis < points.dimensions(); axis++) {
      DoubleSummaryStatistics side = Arrays.stream(points.coordinates(axis)).summaryStatistics();
      sides.add(Figures.number(side.getMin(), 7) + " to " + Figures.number(side.getMax(), 7));
    }
    return sides.toString();
  }
}
