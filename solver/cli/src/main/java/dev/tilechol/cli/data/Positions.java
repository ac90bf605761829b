package dev.tilechol.cli.data;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.function.DoubleUnaryOperator;

/** Signs that coordinates, though valid, do not mean what they say. */
final class Positions {
  private Positions() {}

  /** Whether (0, 0) is among some points and far outside all the others. NaN is no value. */
  static boolean originIsFar(double[] x, double[] y, boolean lonLat) {
    if (!lonLat) {
      return originIsFar(x, y, value -> value, 1);
    }
    // Nothing but a buoy stands there, so less distance is enough. A region may cross either seam.
    return originIsFar(x, y, lon -> Math.IEEEremainder(lon, 360), 0.25)
        || originIsFar(x, y, lon -> lon - 360 * Math.floor(lon / 360), 0.25);
  }

  private static boolean originIsFar(
      double[] x, double[] y, DoubleUnaryOperator wrap, double diameters) {
    var across = new DoubleSummaryStatistics();
    var along = new DoubleSummaryStatistics();
    boolean found = false;
    for (int row = 0; row < x.length; row++) {
      if (x[row] == 0 && y[row] == 0) {
        found = true;
      } else if (!Double.isNaN(x[row] + y[row])) {
        across.accept(wrap.applyAsDouble(x[row]));
        along.accept(y[row]);
      }
    }
    // Points on an axis, as in a transect or a grid, show that its zero is real.
    if (!found || across.getCount() < 3 || endsAtZero(across) || endsAtZero(along)) {
      return false;
    }
    double diameter = Math.hypot(width(across), width(along));
    double gap =
        Math.hypot(
            Math.clamp(0, across.getMin(), across.getMax()),
            Math.clamp(0, along.getMin(), along.getMax()));
    return diameter > 0 && gap > diameters * (1 + 8.0 / (double) across.getCount()) * diameter;
  }

  /** Whether two axes look like a longitude and a latitude over much of the globe. */
  static boolean spanTheGlobe(double[] first, double[] second) {
    DoubleSummaryStatistics lon = Arrays.stream(first).summaryStatistics();
    DoubleSummaryStatistics lat = Arrays.stream(second).summaryStatistics();
    if (lon.getMin() < -180
        || lon.getMax() > 540
        || width(lon) > 360
        || lat.getMin() < -90
        || lat.getMax() > 90) {
      return false;
    }
    // A planar survey usually starts at zero, or stops well short of a full turn.
    boolean western = lon.getMin() < -90;
    boolean broad =
        width(lat) > 45 && (western ? width(lon) > 250 : width(lon) > 300 && lat.getMin() < -10);
    boolean belt =
        width(lon) > 340 && width(lat) > 0 && (western || lat.getMin() > 10 || lat.getMin() < -10);
    return broad || belt;
  }

  private static boolean endsAtZero(DoubleSummaryStatistics axis) {
    return axis.getMin() == 0 || axis.getMax() == 0;
  }

  private static double width(DoubleSummaryStatistics axis) {
    return axis.getMax() - axis.getMin();
  }
}
