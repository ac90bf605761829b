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
  record Field(String title, String caption, Plane plane, double[] values, ColourScale scale)
      implements Plot {
    @Override
    public String xLabel() {
      return plane.xLabel();
    }

    @Override
    public String yLabel() {
      return plane.yLabel();
    }
  }

  /**
   * A value in each cell of a square table, row by row from the top. NaN leaves a cell blank, and
   * infinity makes it black.
   */
  record Grid(String title, String caption, String xLabel, String yLabel, int side, double[] values)
      implements Plot {}

  /** How a curve is drawn. */
  enum Style {
    /** A line, within a band for its intervals. */
    LINE,
    DOTS,
    /** Joined dots, each with a bar for its interval. */
    MEASURED,
    /** A grey dashed line to compare the others with. */
    GUIDE
  }

  /** One series of a chart, coloured by its name. An interval that has no length is not drawn. */
  record Curve(String name, Style style, double[] x, double[] y, double[] low, double[] high) {
    public static Curve line(String name, double[] x, double[] y) {
      return new Curve(name, Style.LINE, x, y, y, y);
    }

    public static Curve dots(String name, double[] x, double[] y) {
      return new Curve(name, Style.DOTS, x, y, y, y);
    }

    public static Curve guide(String name, double[] x, double[] y) {
      return new Curve(name, Style.GUIDE, x, y, y, y);
    }
  }
}
