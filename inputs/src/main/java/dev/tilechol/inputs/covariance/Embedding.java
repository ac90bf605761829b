package dev.tilechol.inputs.covariance;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.CovarianceFactor;
import dev.tilechol.inputs.api.CovarianceTerm;
import dev.tilechol.inputs.api.ParameterKind;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.matrix.Correlation;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Maps points to the axes that a covariance's {@link Correlation} reads. For one kernel, Euclidean
 * distance there is distance / range; {@link AxisLayout} says what it is for a formula.
 */
public final class Embedding {
  /** The radius of the sphere on which longitudes and latitudes lie. */
  public static final double EARTH_RADIUS_KM = 6371;

  /** Squares of scaled coordinates must not overflow. */
  private static final double LARGEST_COORDINATE = 1e150;

  private final Covariance covariance;
  private final MeasuredPoints reference;
  private final AxisLayout layout;

  /**
   * The embedding that is centred on {@code reference}, and checks that the covariance suits it.
   */
  public Embedding(Covariance covariance, Points reference) {
    this(covariance, new MeasuredPoints(reference));
  }

  Embedding(Covariance covariance, MeasuredPoints reference) {
    this.covariance = covariance.withLabelsOf(reference.points()).complete();
    this.reference = reference;
    layout = new AxisLayout(fieldTerms(), reference);
  }

  /** The covariance with all its values, and tied to the reference's labels. */
  public Covariance covariance() {
    return covariance;
  }

  /** The scaled coordinates, one array for each axis, of points of the reference's kind. */
  public double[][] axes(Points points) {
    requireSameKind(reference.points(), points);
    double[][] axes = layout.axes(measured(points), this::deviations);
    for (double[] axis : axes) {
      for (double coordinate : axis) {
        if (!(Math.abs(coordinate) < LARGEST_COORDINATE)) {
          throw BadInputException.inParameter(
              "range", "is too small for these coordinates: distance / range overflows");
        }
      }
    }
    return axes;
  }

  /** The variance of the field at each point. */
  public double[] fieldVariances(Points points) {
    return variances(fieldTerms(), 0, measured(points));
  }

  /** The nugget at each point, with that of its labels. */
  public double[] nuggets(Points points) {
    List<CovarianceTerm> white =
        covariance.terms().stream().filter(CovarianceTerm::isWhite).toList();
    return variances(white, covariance.nugget(), measured(points));
  }

  /** The correlation between points with these {@link #axes}. */
  Correlation correlation() {
    return layout.correlation(covariance.variance());
  }

  List<CovarianceTerm> fieldTerms() {
    return covariance.field().terms();
  }

  private MeasuredPoints measured(Points points) {
    return points.equals(reference.points()) ? reference : new MeasuredPoints(points);
  }

  private double[] deviations(MeasuredPoints points) {
    double greatest = covariance.variance();
    return Arrays.stream(variances(fieldTerms(), 0, points))
        .map(own -> Math.sqrt(own / greatest))
        .toArray();
  }

  private static double[] variances(
      List<CovarianceTerm> terms, double base, MeasuredPoints points) {
    double[] sums = new double[points.points().size()];
    Arrays.fill(sums, base);
    for (CovarianceTerm term : terms) {
      CovarianceFactor factor = term.byLabel().orElse(null);
      if (factor == null) {
        double variance = term.variance();
        Arrays.setAll(sums, i -> sums[i] + variance);
      } else {
        List<Double> own =
            term.isWhite()
                ? factor.values(ParameterKind.VARIANCE)
                : factor.values(ParameterKind.SD).stream().map(sd -> sd * sd).toList();
        double[] codes = Coordinate.Label.of(factor, points).at(points);
        Arrays.setAll(sums, i -> sums[i] + own.get((int) codes[i]));
      }
    }
    return sums;
  }

  /** The spatial axes alone, unscaled: on the globe, the three Cartesian ones in kilometres. */
  public static double[][] cartesian(Points points) {
    double[][] given = new double[points.dimensions()][];
    Arrays.setAll(given, points::coordinates);
    return points.isLonLat()
        ? IntStream.range(0, 3)
            .mapToObj(axis -> Coordinate.OnGlobe.cartesian(given[0], given[1], axis))
            .toArray(double[][]::new)
        : given;
  }

  /** The squared distance between points i and j, from the differences of their coordinates. */
  public static double squaredDistance(double[][] axes, int i, int j) {
    double sum = 0;
    for (double[] axis : axes) {
      sum += (axis[i] - axis[j]) * (axis[i] - axis[j]);
    }
    return sum;
  }

  /** Whether the points have two Euclidean coordinates, as anisotropy needs. */
  public static boolean isPlanar(Points points) {
    return !points.isLonLat() && points.dimensions() == 2;
  }

  /** Refuses sites that do not have the same axes as the observed points. */
  public static void requireSameKind(Points observed, Points sites) {
    if (!describe(sites).equals(describe(observed))) {
      throw BadInputException.inParameter(
          "sites", "have " + describe(sites) + ", but the observations have " + describe(observed));
    }
  }

  /** The {@link #cartesian} axes, and then any times. */
  public static double[][] withTime(Points points) {
    double[][] space = cartesian(points);
    if (!points.hasTime()) {
      return space;
    }
    double[][] axes = Arrays.copyOf(space, space.length + 1);
    axes[space.length] = points.times();
    return axes;
  }

  static String describe(Points points) {
    String space = points.isLonLat() ? "lon and lat" : points.dimensions() + " coordinates";
    return points.hasTime() ? space + " with a time" : space;
  }
}
