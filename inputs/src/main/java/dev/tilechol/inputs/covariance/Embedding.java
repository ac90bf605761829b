package dev.tilechol.inputs.covariance;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Kernel;
import dev.tilechol.inputs.api.Points;
import java.util.Arrays;

/**
 * Maps points to a space where Euclidean distance is a covariance's distance / range.
 *
 * <p>It subtracts an origin first. That is exact for coordinates which are large and close
 * together, such as map metres or epoch seconds, so scaling and turning then lose none of their
 * differences.
 */
public final class Embedding {
  /** The radius of the sphere on which longitudes and latitudes lie. */
  public static final double EARTH_RADIUS_KM = 6371;

  /** Squares of scaled coordinates must not overflow. */
  private static final double LARGEST_COORDINATE = 1e150;

  private final Covariance covariance;
  private final Points reference;
  private final double[] origin;

  /**
   * The embedding that is centred on {@code reference}, and checks that the covariance suits it.
   */
  public Embedding(Covariance covariance, Points reference) {
    this.covariance = covariance;
    this.reference = reference;
    double[][] axes = withTime(reference);
    if (covariance.anisotropyRatio() != 1 && !isPlanar(reference)) {
      throw BadInputException.inParameter(
          "anisotropy", "needs points in a plane, but these have " + describe(reference));
    }
    if (covariance.kernel() == Kernel.WENDLAND && axes.length > 3) {
      throw BadInputException.inParameter(
          "kernel",
          "wendland is valid in at most three dimensions, but these points span "
              + axes.length
              + ". Use matern");
    }
    origin = new double[axes.length];
    for (int axis = 0; axis < axes.length; axis++) {
      // The median stays among the points when one of them lies far away.
      Arrays.sort(axes[axis]);
      origin[axis] = axes[axis][axes[axis].length / 2];
    }
  }

  /** The scaled coordinates, one array for each axis, of points of the reference's kind. */
  public double[][] axes(Points points) {
    requireSameKind(reference, points);
    double[][] axes = withTime(points);
    for (int axis = 0; axis < axes.length; axis++) {
      boolean isTime = points.hasTime() && axis == axes.length - 1;
      double scale = isTime ? covariance.timeScale() : 1;
      for (int i = 0; i < points.size(); i++) {
        axes[axis][i] = (axes[axis][i] - origin[axis]) * scale / covariance.range();
      }
    }
    if (covariance.anisotropyRatio() != 1) {
      turnAndShrink(axes[0], axes[1]);
    }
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

  /** The spatial axes alone, unscaled: on the globe, the three Cartesian ones in kilometres. */
  public static double[][] cartesian(Points points) {
    double[][] given = new double[points.dimensions()][];
    Arrays.setAll(given, points::coordinates);
    if (!points.isLonLat()) {
      return given;
    }
    double[][] axes = new double[3][points.size()];
    for (int i = 0; i < points.size(); i++) {
      double fromAxis = EARTH_RADIUS_KM * cosDegrees(given[1][i]);
      axes[0][i] = fromAxis * cosDegrees(given[0][i]);
      axes[1][i] = fromAxis * sinDegrees(given[0][i]);
      axes[2][i] = EARTH_RADIUS_KM * sinDegrees(given[1][i]);
    }
    return axes;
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

  private void turnAndShrink(double[] x, double[] y) {
    double cos = cosDegrees(covariance.anisotropyAngle());
    double sin = sinDegrees(covariance.anisotropyAngle());
    for (int i = 0; i < x.length; i++) {
      double along = cos * x[i] + sin * y[i];
      y[i] = cos * y[i] - sin * x[i];
      x[i] = along / covariance.anisotropyRatio();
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

  private static String describe(Points points) {
    String space = points.isLonLat() ? "lon and lat" : points.dimensions() + " coordinates";
    return points.hasTime() ? space + " with a time" : space;
  }

  // Both reduce the angle exactly, so that 180 and -180, or any longitudes at a pole, are one
  // place.

  private static double sinDegrees(double degrees) {
    double turn = Math.IEEEremainder(degrees, 360);
    double folded = Math.abs(turn) > 90 ? Math.copySign(180, turn) - turn : turn;
    return StrictMath.sin(Math.toRadians(folded));
  }

  private static double cosDegrees(double degrees) {
    return sinDegrees(90 - Math.abs(Math.IEEEremainder(degrees, 360)));
  }
}
