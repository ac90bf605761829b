package dev.tilechol.cli.data;

import java.text.Normalizer;
import java.util.DoubleSummaryStatistics;
import java.util.Locale;

/** Signs that numbers, though valid, do not mean what they say. */
final class Plausibility {
  /** Markers of missing values in GIS, NetCDF, instrument and survey exports. */
  private static final double[] FILLS = {
    -99,
    -99.9,
    -99.99,
    -999,
    -999.9,
    -999.99,
    -999.25,
    -9999,
    -9999.9,
    -9999.99,
    -99999,
    -999999,
    -8888,
    -32767,
    -32768,
    -2147483647,
    -2147483648.0,
    999,
    999.9,
    999.99,
    9999,
    9999.9,
    99999,
    999999,
    32767,
    65535,
    2147483647
  };

  /** Such as 1e20, 9.97e36 and the largest float. */
  private static final double HUGE = 1e20;

  private Plausibility() {}

  /** Whether a value is a common marker of a missing one. */
  static boolean isFill(double value) {
    if (!(Math.abs(value) >= 99)) {
      return false;
    }
    for (double fill : FILLS) {
      // A marker may have passed through single precision.
      if ((float) value == (float) fill) {
        return true;
      }
    }
    return Math.abs(value) >= HUGE;
  }

  /** The first row with a common marker that lies well outside the other values, or -1. */
  static int firstFill(double[] values) {
    var rest = new DoubleSummaryStatistics();
    for (double value : values) {
      if (!isFill(value) && !Double.isNaN(value)) {
        rest.accept(value);
      }
    }
    // A tenth of the spread is enough for a negative marker; large counts have long tails.
    double spread = rest.getMax() - rest.getMin();
    for (int row = 0; row < values.length && rest.getCount() > 0; row++) {
      boolean outside =
          values[row] < rest.getMin() - spread / 10 || values[row] > rest.getMax() + spread / 2;
      if (outside && isFill(values[row])) {
        return row;
      }
    }
    return -1;
  }

  /** What is left of a label without the case, width and full stop that typing varies. */
  static String essence(String label) {
    String plain = Normalizer.normalize(label, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    return plain.endsWith(".") ? plain.substring(0, plain.length() - 1) : plain;
  }

  /** Whether two axes look like a longitude and a latitude over much of the globe. */
  static boolean spanTheGlobe(double[] first, double[] second) {
    DoubleSummaryStatistics lon = range(first);
    DoubleSummaryStatistics lat = range(second);
    double width = lon.getMax() - lon.getMin();
    boolean degrees =
        lon.getMin() >= -180
            && lon.getMax() <= 540
            && width <= 360
            && lat.getMin() >= -90
            && lat.getMax() <= 90;
    // A planar survey usually starts at zero and stops short of a full turn.
    boolean wide = width > 330 || (width >= 180 && Math.min(lon.getMin(), lat.getMin()) < 0);
    return degrees && wide && lat.getMax() > lat.getMin();
  }

  private static DoubleSummaryStatistics range(double[] values) {
    var range = new DoubleSummaryStatistics();
    for (double value : values) {
      range.accept(value);
    }
    return range;
  }
}
