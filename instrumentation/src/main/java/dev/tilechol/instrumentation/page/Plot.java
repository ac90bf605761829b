package dev.tilechol.instrumentation.page;

import java.util.List;

/** A figure that a command adds to the page. Points that are not finite are left out. */
@SuppressWarnings("ArrayRecordComponent") // Plots are drawn once, never compared or changed.
public sealed interface Plot {
  String title();

  String caption();

  String xLabel();

  String yLabel();

  /** Lines and dots on one pair of axes. */
  record Chart(String title, String caption, String xLabel, String yLabel, List<Curve> curves)
      implements Plot {}

  /** A value at each of any number of sites in the plane, drawn as a coloured map. */
  record Field(
      String title,
      String caption,
      String xLabel,
      String yLabel,
      double[] x,
      double[] y,
      double[] values)
      implements Plot {}

  /**
   * A value in each cell of a square table, row by row from the top. NaN leaves a cell blank, and
   * infinity makes it black.
   */
  record Grid(String title, String caption, String xLabel, String yLabel, int side, double[] values)
      implements Plot {}

  /** One series of a chart. */
  record Curve(String name, boolean joined, double[] x, double[] y) {
    public static Curve line(String name, double[] x, double[] y) {
      return new Curve(name, true, x, y);
    }

    public static Curve dots(String name, double[] x, double[] y) {
      return new Curve(name, false, x, y);
    }
  }
}
