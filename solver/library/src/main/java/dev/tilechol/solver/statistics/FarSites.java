package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.ParameterKind;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.covariance.Embedding;
import dev.tilechol.instrumentation.text.Figures;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.StringJoiner;

/**
 * Finds sites that all lie where the data say nothing, as those in other units or with swapped axes
 * do. Time plays no part, so that a forecast may reach as far ahead as it likes.
 */
public final class FarSites {
  /** Below this correlation, kriging gives the mean. */
  private static final double NO_CORRELATION = 0.01;

  /** Metres for kilometres, and the reverse. */
  private static final double[] UNIT_FACTORS = {1000, 0.001};

  private FarSites() {}

  /**
   * Refuses sites that are all further from the box around the data than the correlation reaches,
   * if that is also further than the box's diagonal, or if a common mistake explains it.
   *
   * @param override what the user can give to have them accepted
   */
  public static void refuse(Points data, Points sites, Covariance covariance, String override) {
    Embedding.requireSameKind(data, sites);
    double[][] box = Embedding.cartesian(data);
    double gap = Arrays.stream(gaps(box, Embedding.cartesian(sites))).min().orElseThrow();
    if (greatestCorrelation(covariance, data, gap) < NO_CORRELATION
        && (gap > Vectors.diagonal(box) || fitSwapped(box, sites) || fitRescaled(box, sites))) {
      throw BadInputException.of(
          "the sites all lie far beyond the data and the range: they span "
              + extent(sites)
              + ", and the data "
              + extent(data)
              + ". Are they in other units, or are their axes swapped? If they are right, give "
              + override);
    }
  }

  /** Of the kernels over the axes alone; 1 if there are none. */
  private static double greatestCorrelation(Covariance covariance, Points data, double gap) {
    List<String> axes = data.columnNames().subList(0, data.dimensions());
    return covariance.field().terms().stream()
        .flatMap(term -> term.factors().stream())
        .filter(factor -> factor.kind().isKernel())
        .filter(factor -> factor.columns().stream().allMatch(c -> axes.containsAll(c.names())))
        .mapToDouble(
            factor -> {
              double ratio = factor.valueOr(ParameterKind.ANISOTROPY_RATIO, 1);
              double range = Collections.max(factor.values(ParameterKind.RANGE));
              return Math.abs(
                  factor.correlation().applyAsDouble(gap / (range * Math.max(1, ratio))));
            })
        .max()
        .orElse(1);
  }

  private static boolean fitSwapped(double[][] box, Points sites) {
    if (sites.dimensions() < 2) {
      return false;
    }
    double[][] axes = new double[sites.dimensions()][];
    Arrays.setAll(axes, axis -> sites.coordinates(axis < 2 ? 1 - axis : axis));
    if (!sites.isLonLat()) {
      return mostlyInside(box, axes);
    }
    return Arrays.stream(axes[1]).allMatch(lat -> Math.abs(lat) <= 90)
        && mostlyInside(box, Embedding.cartesian(Points.lonLat(axes[0], axes[1])));
  }

  /** Any sites shrink into a box around the origin, so they must also cover a tenth of it. */
  private static boolean fitRescaled(double[][] box, Points sites) {
    double[][] axes = Embedding.cartesian(sites);
    return !sites.isLonLat()
        && Arrays.stream(UNIT_FACTORS)
            .filter(factor -> factor * Vectors.diagonal(axes) > Vectors.diagonal(box) / 10)
            .mapToObj(
                factor ->
                    Arrays.stream(axes)
                        .map(axis -> Vectors.of(i -> factor * axis[i], axis.length))
                        .toArray(double[][]::new))
            .anyMatch(scaled -> mostlyInside(box, scaled));
  }

  private static boolean mostlyInside(double[][] box, double[][] axes) {
    return 2 * Arrays.stream(gaps(box, axes)).filter(gap -> gap == 0).count() > axes[0].length;
  }

  /** Each point's distance from the box around others. */
  private static double[] gaps(double[][] box, double[][] axes) {
    double[] squares = new double[axes[0].length];
    for (int axis = 0; axis < axes.length; axis++) {
      DoubleSummaryStatistics side = Arrays.stream(box[axis]).summaryStatistics();
      for (int i = 0; i < squares.length; i++) {
        double outside = axes[axis][i] - Math.clamp(axes[axis][i], side.getMin(), side.getMax());
        squares[i] += outside * outside;
      }
    }
    return Arrays.stream(squares).map(Math::sqrt).toArray();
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
