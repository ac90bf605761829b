package dev.tilechol.solver.statistics.fit;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.covariance.Embedding;
import dev.tilechol.inputs.matrix.KdOrder;
import dev.tilechol.solver.api.FitOptions;
import dev.tilechol.solver.api.Parameter;
import dev.tilechol.solver.statistics.Trend;
import dev.tilechol.solver.statistics.Vectors;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The scales of a data set, from which a fit starts, and the subsamples that it starts on. */
final class DataScales {
  /** A subsample is made of clusters of so many neighbours, to keep the shortest distances. */
  private static final int CLUSTER = 32;

  private static final int SPACING_PROBES = 2000;

  /** Values whose spread about the trend is below this share of their size differ by rounding. */
  private static final double ROUNDING = 1e-13;

  private final double[][] axes;
  private final int[] order;
  private final double variance;
  private final double timeScale;
  private final double extent;
  private final double spacing;

  DataScales(Trend trend, FitOptions options) {
    variance = leftoverVariance(trend);
    Points points = trend.sample().sites().points();
    boolean guessTime = options.estimates(Parameter.TIME_SCALE);
    timeScale = guessTime ? balancingTimeScale(points) : options.start().timeScale();
    if (options.estimates(Parameter.ANISOTROPY_RATIO) && !Embedding.isPlanar(points)) {
      throw BadInputException.of("anisotropy can be estimated only for points in a plane");
    }
    Covariance plain = options.start().withRange(1).withAnisotropy(1, 0).withTimeScale(timeScale);
    axes = new Embedding(plain, points).axes(points);
    extent = Vectors.diagonal(axes);
    if (extent == 0) {
      throw BadInputException.of("all observations are at one place, so there is no range to fit");
    }
    order = KdOrder.of(axes, CLUSTER);
    spacing = medianSpacing();
  }

  /** The mean square of what ordinary least squares leaves of the values. */
  double variance() {
    return variance;
  }

  /**
   * The given time scale; or, if it is sought, the one that makes time as long as space is wide.
   */
  double timeScale() {
    return timeScale;
  }

  /** The diagonal of the box around the points. */
  double extent() {
    return extent;
  }

  /** The typical distance from a point to the nearest other place. */
  double spacing() {
    return spacing;
  }

  /** About one row in {@code stride}, as clusters that are spread evenly among the points. */
  int[] subsample(int stride) {
    return IntStream.range(0, order.length)
        .filter(k -> k / CLUSTER % stride == stride / 3)
        .map(k -> order[k])
        .sorted()
        .toArray();
  }

  private double medianSpacing() {
    int stride = Math.ceilDiv(order.length, SPACING_PROBES);
    double[] nearest =
        IntStream.iterate(0, k -> k < order.length, k -> k + stride)
            .mapToDouble(this::nearestDistance)
            .sorted()
            .toArray();
    return nearest[nearest.length / 2];
  }

  /** From the k-th point in order to the nearest other place among its neighbours in that order. */
  private double nearestDistance(int k) {
    double least = extent * extent;
    for (int j = Math.max(0, k - 4 * CLUSTER); j < Math.min(order.length, k + 4 * CLUSTER); j++) {
      double squared = Embedding.squaredDistance(axes, order[j], order[k]);
      least = squared > 0 ? Math.min(least, squared) : least;
    }
    return Math.sqrt(least);
  }

  private static double leftoverVariance(Trend trend) {
    double[] values = trend.sample().values();
    if (Vectors.spread(values) == 0) {
      throw BadInputException.of(
          "the response is constant: every observation is "
              + values[0]
              + ", so there is no variation to fit");
    }
    double variance = Vectors.dot(trend.leftover(), trend.leftover()) / values.length;
    if (!Double.isFinite(variance)) {
      throw BadInputException.of("the values are too large to square. Rescale them");
    }
    double size = Arrays.stream(values).map(Math::abs).max().orElseThrow();
    if (Math.sqrt(variance) <= ROUNDING * size) {
      throw BadInputException.of(
          "the trend explains the response exactly, so there is no variation to fit."
              + " Is the response among the covariates?");
    }
    return variance;
  }

  private static double balancingTimeScale(Points points) {
    double duration = points.hasTime() ? Vectors.spread(points.times()) : 0;
    double width = Vectors.diagonal(Embedding.cartesian(points));
    if (duration == 0 || width == 0) {
      throw BadInputException.of(
          "a time scale can be estimated only from observations at several times and places");
    }
    return width / duration;
  }
}
