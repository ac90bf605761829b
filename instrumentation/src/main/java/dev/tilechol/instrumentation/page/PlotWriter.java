package dev.tilechol.instrumentation.page;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import tools.jackson.core.JsonGenerator;

/** Writes the data of plots: charts as a bounded number of points, maps as a bounded raster. */
final class PlotWriter {
  private static final int MAX_POINTS = 2_000;
  private static final int MAX_SIDE = 300;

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

  /** Each cell shows the mean of its sites. */
  private String field(Plot.Field field) {
    int[] sites = finitePoints(field.x(), field.y());
    CellAxis across = CellAxis.over(Arrays.stream(sites).mapToDouble(i -> field.x()[i]).toArray());
    CellAxis up = CellAxis.over(Arrays.stream(sites).mapToDouble(i -> field.y()[i]).toArray());
    double[] means = new double[across.cells() * up.cells()];
    int[] counts = new int[means.length];
    for (int site : sites) {
      if (Double.isFinite(field.values()[site])) {
        int row = up.cells() - 1 - up.cell(field.y()[site]);
        int cell = row * across.cells() + across.cell(field.x()[site]);
        means[cell] += field.values()[site];
        counts[cell]++;
      }
    }
    Arrays.setAll(means, cell -> means[cell] / counts[cell]);
    raster(across.cells(), means, new double[] {across.from(), across.to(), up.from(), up.to()});
    int most = Arrays.stream(counts).max().orElse(0);
    return most < 2
        ? ""
        : "Each of the "
            + across.cells()
            + " by "
            + up.cells()
            + " cells shows the average of its sites, of which it has up to "
            + most
            + ".";
  }

  /** Equal cells along one coordinate. */
  private record CellAxis(double from, double to, int cells) {
    /** A cell for each line of a grid, if they fit; for scattered sites, about one site a cell. */
    static CellAxis over(double[] values) {
      double[] sorted = Arrays.stream(values).sorted().toArray();
      double[] lines =
          IntStream.range(0, sorted.length)
              .filter(i -> i == 0 || sorted[i] != sorted[i - 1])
              .mapToDouble(i -> sorted[i])
              .toArray();
      if (lines.length < 2) {
        double only = lines.length == 0 ? 0 : lines[0];
        return new CellAxis(only - 0.5, only + 0.5, 1);
      }
      boolean gridded = 2 * lines.length <= values.length;
      int wanted = gridded ? lines.length : Math.max(30, (int) Math.sqrt(values.length / 2.0));
      int cells = Math.min(wanted, MAX_SIDE);
      double half = (lines[lines.length - 1] - lines[0]) / (cells - 1) / 2;
      return new CellAxis(lines[0] - half, lines[lines.length - 1] + half, cells);
    }

    int cell(double value) {
      return Math.clamp((long) ((value - from) / (to - from) * cells), 0, cells - 1);
    }
  }

  /** Where cells must merge, the greatest shows. */
  private String grid(Plot.Grid grid) {
    int side = grid.side();
    int step = Math.ceilDiv(side, MAX_SIDE);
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
    json.writeBooleanProperty("table", true);
    double last = cells * step - 0.5;
    raster(cells, greatest, new double[] {-0.5, last, last, -0.5});
    return step == 1 ? "" : "Each cell shows the greatest of " + step + " by " + step + " entries.";
  }

  /** The extent is left, right, bottom, top. */
  private void raster(int width, double[] values, double[] extent) {
    DoubleSummaryStatistics finite =
        Arrays.stream(values).filter(Double::isFinite).summaryStatistics();
    double low = finite.getCount() == 0 ? 0 : finite.getMin();
    double high = finite.getCount() == 0 ? 0 : finite.getMax();
    byte[] cells = new byte[values.length];
    for (int i = 0; i < cells.length; i++) {
      double share = high > low ? (values[i] - low) / (high - low) : 0;
      int level = 1 + (int) Math.round(share * (LEVELS - 1));
      cells[i] =
          (byte)
              (Double.isNaN(values[i]) ? BLANK : Double.isInfinite(values[i]) ? OFF_SCALE : level);
    }
    json.writeNumberProperty("width", width).writeBinaryProperty("cells", cells);
    json.writeNumberProperty("low", low).writeNumberProperty("high", high);
    json.writeName("extent").writeArray(extent, 0, extent.length);
  }
}
