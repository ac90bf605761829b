package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.CovarianceFactor;
import dev.tilechol.inputs.api.FactorKind;
import dev.tilechol.inputs.api.ParameterKind;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.covariance.Embedding;
import dev.tilechol.instrumentation.text.Figures;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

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

  /** Of the terms that vary along the axes; 1 if there are none. */
  private static double greatestCorrelation(Covariance covariance, Points data, double gap) {
    List<String> axes = data.columnNames().subList(0, data.dimensions());
    return covariance.field().terms().stream()
        .flatMapToDouble(
            term ->
                term.factors().stream()
                    .filter(factor -> readsAnyOf(axes, factor))
                    .mapToDouble(factor -> greatestCorrelation(factor, axes, gap))
                    .reduce((a, b) -> a * b)
                    .stream())
        .max()
        .orElse(1);
  }

  /** Between points that lie so far apart on the axes, and agree in all other columns. */
  private static double greatestCorrelation(
      CovarianceFactor factor, List<String> axes, double gap) {
    if (factor.kind() == FactorKind.PERIODIC) {
      return 1;
    }
    List<Double> ranges = factor.values(ParameterKind.RANGE);
    double range =
        IntStream.range(0, ranges.size())
            .filter(c -> ranges.size() == 1 || axes.containsAll(factor.columns().get(c).names()))
            .mapToDouble(ranges::get)
            .max()
            .orElseThrow();
    double ratio = factor.valueOr(ParameterKind.ANISOTROPY_RATIO, 1);
    return Math.abs(factor.correlation().applyAsDouble(gap / (range * Math.max(1, ratio))));
  }

  /** A kernel that names no columns reads all the axes. */
  private static boolean readsAnyOf(List<String> axes, CovarianceFactor factor) {
    return !factor.kind().readsLabels()
        && (factor.columns().isEmpty()
            || factor.columns().stream().anyMatch(column -> axes.containsAll(column.names())));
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
