package dev.tilechol.instrumentation.page;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import tools.jackson.core.JsonGenerator;

/** Writes the data of plots: charts as a bounded number of points, maps as a bounded raster. */
final class PlotWriter {
  private static final int MAX_POINTS = 2_000;

  // A raster's cell is one byte: blank, a level on the colour scale, or off the scale.
  private static final int BLANK = 0;
  private static final int LEVELS = 254;
  private static final int OFF_SCALE = 255;

  private final JsonGenerator json;

  PlotWriter(JsonGenerator json) {
    this.json = json;
  }

  void write(Plot plot) {
    json.writeStartObject().writeStringProperty("title", plot.title());

    json.writeStringProperty("xLabel", plot.xLabel()).writeStringProperty("yLabel", plot.yLabel());
    String remark =
        switch (plot) {
          case Plot.Chart chart -> chart(chart);
          case Plot.Field field -> field(field);
          case Plot.Grid grid -> grid(grid);
        };
    json.writeStringProperty("caption", (plot.caption() + " " + remark).strip());
    json.writeEndObject();
  }

  /** Writes a chart, and returns what its caption must add. So do the other two kinds. */
  private String chart(Plot.Chart chart) {
    int widestStride = 1;
    json.writeArrayPropertyStart("curves");
    for (Plot.Curve curve : chart.curves()) {
      json.writeStartObject().writeStringProperty("name", curve.name());
      json.writeStringProperty("style", curve.style().name()).writeArrayPropertyStart("points");
      int[] finite = finitePoints(curve.x(), curve.y());
      int stride = Math.ceilDiv(finite.length, MAX_POINTS);
      widestStride = Math.max(widestStride, stride);
      for (int i = 0; i < finite.length; i++) {
        if (i % stride == 0 || i == finite.length - 1) {
          int at = finite[i];
          double[] point = {curve.x()[at], curve.y()[at], curve.low()[at], curve.high()[at]};
          boolean hasInterval = point[2] < point[3];
          json.writeArray(point, 0, hasInterval ? 4 : 2);
        }
      }
      json.writeEndArray().writeEndObject();
    }
    json.writeEndArray();
    return widestStride == 1 ? "" : "Only one point in " + widestStride + " is shown.";
  }

  private static int[] finitePoints(double[] x, double[] y) {
    return IntStream.range(0, x.length)
        .filter(i -> Double.isFinite(x[i]) && Double.isFinite(y[i]))
        .toArray();
  }

  private String field(Plot.Field field) {
    CellMeans cells = CellMeans.of(field);
    ColourScale scale = field.scale();
    byte[] levels = levels(cells.means(), scale);
    if (cells.areDots()) {
      int[] dots =
          IntStream.range(0, levels.length)
              .filter(cell -> levels[cell] != BLANK)
              .flatMap(cell -> IntStream.of(cell, Byte.toUnsignedInt(levels[cell])))
              .toArray();
      json.writeName("dots").writeArray(dots, 0, dots.length);
    } else {
      json.writeBinaryProperty("cells", levels);
    }
    if (!Double.isNaN(field.plane().aspect())) {
      json.writeNumberProperty("aspect", field.plane().aspect());
    }
    frame(cells.width(), levels.length, cells.extent(), scale);
    json.writeBooleanProperty("below", Arrays.stream(cells.means()).anyMatch(v -> v < scale.low()));
    json.writeBooleanProperty(
        "above", Arrays.stream(cells.means()).anyMatch(v -> v > scale.high()));
    int most = cells.mostSitesInACell();
    String mark = cells.areDots() ? "dot" : "cell";
    return most < 2 ? "" : "A " + mark + " is the average of up to " + most + " sites.";
  }

  /** Where cells must merge, the greatest shows. */
  private String grid(Plot.Grid grid) {
    int side = grid.side();
    int step = Math.ceilDiv(side, CellMeans.MAX_SIDE);
    int cells = Math.ceilDiv(side, step);
    double[] greatest = new double[cells * cells];
    Arrays.fill(greatest, Double.NaN);
    for (int row = 0; row < side; row++) {
      for (int column = 0; column < side; column++) {
        int cell = row / step * cells + column / step;
        double value = grid.values()[row * side + column];
        if (Double.isNaN(greatest[cell]) || value > greatest[cell]) {
          greatest[cell] = value;
        }
      }
    }
    DoubleSummaryStatistics finite =
        Arrays.stream(greatest).filter(Double::isFinite).summaryStatistics();
    boolean none = finite.getCount() == 0;
    var scale =
        new ColourScale(
            ColourScale.Palette.AMOUNT,
            none ? 0 : finite.getMin(),
            none ? 0 : finite.getMax(),
            false);
    json.writeBooleanProperty("table", true).writeNumberProperty("aspect", 1);
    json.writeBinaryProperty("cells", levels(greatest, scale));
    double last = cells * step - 0.5;
    frame(cells, greatest.length, new double[] {-0.5, last, last, -0.5}, scale);
    return step == 1 ? "" : "Each cell shows the greatest of " + step + " by " + step + " entries.";
  }

  private static byte[] levels(double[] values, ColourScale scale) {
    byte[] levels = new byte[values.length];
    for (int i = 0; i < levels.length; i++) {
      int level = 1 + (int) Math.round(scale.share(values[i]) * (LEVELS - 1));
      levels[i] =
          (byte)
              (Double.isNaN(values[i]) ? BLANK : Double.isInfinite(values[i]) ? OFF_SCALE : level);
    }
    return levels;
  }

  /** The extent is left, right, bottom, top. */
  private void frame(int width, int cells, double[] extent, ColourScale scale) {
    json.writeNumberProperty("width", width).writeNumberProperty("height", cells / width);
    json.writeName("extent").writeArray(extent, 0, extent.length);
    json.writeStringProperty("palette", scale.palette().name());
    json.writeNumberProperty("low", scale.low()).writeNumberProperty("high", scale.high());
    json.writeBooleanProperty("logarithmic", scale.logarithmic());
  }
}
