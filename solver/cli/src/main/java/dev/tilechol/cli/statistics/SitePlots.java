package dev.tilechol.cli.statistics;

import dev.tilechol.cli.data.Dataset;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.Raster;
import dev.tilechol.instrumentation.page.ColourScale;
import dev.tilechol.instrumentation.page.Plane;
import dev.tilechol.instrumentation.page.Plot;
import dev.tilechol.solver.statistics.Vectors;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Draws values at some sites: as a map on their first two axes, or along their only one. */
final class SitePlots {
  private final OutputSites sites;
  private final Points points;
  private final double[] x;
  private final @Nullable Plane plane;

  SitePlots(OutputSites sites) {
    this.sites = sites;
    points = sites.points();
    x = sites.eastings();
    plane = points.dimensions() > 1 ? inSpace() : points.columnNames().size() > 1 ? inTime() : null;
  }

  boolean areOnALine() {
    return plane == null;
  }

  /** A map, or on a line a chart of dots with this label. */
  Plot values(String title, String caption, String label, double[] values, ColourScale scale) {
    if (plane == null) {
      return chart(title, caption, label, List.of(dots(label, values)));
    }
    boolean flattened = points.columnNames().size() > 2;
    String remark = flattened ? " Further axes and time are not shown." : "";
    return new Plot.Field(title, caption + remark, plane, values, scale);
  }

  Plot chart(String title, String caption, String label, List<Plot.Curve> curves) {
    return new Plot.Chart(title, caption, firstAxisLabel(), label, curves);
  }

  Plot.Curve dots(String name, double[] values) {
    return Plot.Curve.dots(name, x, values);
  }

  /** A line from left to right, within a band if the ends of that differ. */
  Plot.Curve curve(String name, double[] values, double[] low, double[] high) {
    int[] order =
        IntStream.range(0, x.length)
            .boxed()
            .sorted(Comparator.comparingDouble(site -> x[site]))
            .mapToInt(Integer::intValue)
            .toArray();
    return new Plot.Curve(
        name,
        Plot.Style.LINE,
        Vectors.pick(x, order),
        Vectors.pick(values, order),
        Vectors.pick(low, order),
        Vectors.pick(high, order));
  }

  private Plane inSpace() {
    double[] y = points.coordinates(1);
    DoubleSummaryStatistics span = Arrays.stream(y).summaryStatistics();
    double middle = Math.toRadians((span.getMin() + span.getMax()) / 2);
    // A degree of longitude shrinks with the cosine of the latitude.
    double aspect = points.isLonLat() ? 1 / Math.max(0.1, Math.cos(middle)) : 1;
    List<String> names = sites.axisNames();
    try {
      Raster grid = sites.raster();
      return new Plane(
          names.get(0), names.get(1), x, y, aspect, grid.cellWidth(), grid.cellHeight());
    } catch (BadInputException _) {
      return new Plane(names.get(0), names.get(1), x, y, aspect, 0, 0);
    }
  }

  /** The second axis is the time, or a formula's next column. */
  private Plane inTime() {
    String label = points.columnNames().get(1) + unitOf(1);
    return new Plane(firstAxisLabel(), label, x, points.column(1), Double.NaN, 0, 0);
  }

  private String firstAxisLabel() {
    return sites.axisNames().getFirst() + unitOf(0);
  }

  /** What an axis must add to the name of one of the points' columns. */
  private String unitOf(int column) {
    boolean dated =
        sites instanceof OutputSites.Listed(Dataset rows, var _)
            && ((column == points.dimensions() && rows.dated())
                || rows.formula().holdsDates(points.columnNames().get(column)));
    return dated ? " (days since 1970)" : "";
  }
}
