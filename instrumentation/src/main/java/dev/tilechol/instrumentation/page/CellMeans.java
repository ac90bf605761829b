package dev.tilechol.instrumentation.page;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;

/** The values of a map, averaged in so few cells that a page can hold them. */
final class CellMeans {
  static final int MAX_SIDE = 512;

  /** Scattered sites at no more places than these are drawn as dots. */
  private static final int MAX_DOTS = 20_000;

  /** With so many scattered sites for each cell, one cell in 50 stays empty by chance. */
  private static final int SITES_PER_CELL = 4;

  private final Axis across;
  private final Axis up;
  private final boolean dots;
  private final double[] means;
  private final int[] counts;

  private CellMeans(Plot.Field field, Axis across, Axis up, boolean dots) {
    this.across = across;
    this.up = up;
    this.dots = dots;
    means = new double[across.cells * up.cells];
    counts = new int[means.length];
    Plane plane = field.plane();
    for (int site = 0; site < plane.x().length; site++) {
      if (Double.isFinite(field.values()[site])) {
        int row = up.cells - 1 - up.cell(plane.y()[site]);
        int cell = row * across.cells + across.cell(plane.x()[site]);
        means[cell] += field.values()[site];
        counts[cell]++;
      }
    }
    Arrays.setAll(means, cell -> means[cell] / counts[cell]);
  }

  static CellMeans of(Plot.Field field) {
    Plane plane = field.plane();
    DoubleSummaryStatistics xs = Arrays.stream(plane.x()).summaryStatistics();
    DoubleSummaryStatistics ys = Arrays.stream(plane.y()).summaryStatistics();
    if (plane.cellWidth() > 0) {
      return new CellMeans(
          field, Axis.merging(xs, plane.cellWidth()), Axis.merging(ys, plane.cellHeight()), false);
    }
    double width = xs.getMax() - xs.getMin();
    double height = ys.getMax() - ys.getMin();
    boolean free = Double.isNaN(plane.aspect());
    double tallness = free ? 1 : height * plane.aspect() / width;
    // An axis on which all sites agree is given a length to suit the other.
    double spare = free || width + height == 0 ? 1 : (width + height) / MAX_SIDE;
    var fine =
        new CellMeans(field, Axis.of(xs, MAX_SIDE, spare), Axis.of(ys, MAX_SIDE, spare), true);
    if (Arrays.stream(fine.counts).filter(count -> count > 0).count() <= MAX_DOTS) {
      return fine;
    }
    double cells = (double) plane.x().length / SITES_PER_CELL;
    Axis across = Axis.of(xs, Math.sqrt(cells / tallness), spare);
    return new CellMeans(field, across, Axis.of(ys, Math.sqrt(cells * tallness), spare), false);
  }

  /** Whether each cell that has a value is too small to see, and stands for a dot. */
  boolean areDots() {
    return dots;
  }

  int width() {
    return across.cells;
  }

  /** Row by row from the top, with NaN for an empty cell. */
  double[] means() {
    return means;
  }

  int mostSitesInACell() {
    return Arrays.stream(counts).max().orElse(0);
  }

  /** Left, right, bottom and top. */
  double[] extent() {
    return new double[] {across.from, across.to(), up.from, up.to()};
  }

  /** Equal cells along one coordinate. */
  private record Axis(double from, double step, int cells) {
    /** The outermost sites lie in the middle of their cells. */
    static Axis of(DoubleSummaryStatistics sites, double wanted, double spare) {
      double length = sites.getMax() - sites.getMin();
      int cells = length == 0 ? 1 : Math.clamp((long) wanted, 2, MAX_SIDE);
      double step = length == 0 ? spare : length / (cells - 1);
      return new Axis(sites.getMin() - step / 2, step, cells);
    }

    /** Each cell takes the same whole number of a grid's lines, so that no pattern appears. */
    static Axis merging(DoubleSummaryStatistics sites, double step) {
      int lines = (int) Math.rint((sites.getMax() - sites.getMin()) / step) + 1;
      int merged = Math.ceilDiv(lines, MAX_SIDE);
      return new Axis(sites.getMin() - step / 2, step * merged, Math.ceilDiv(lines, merged));
    }

    double to() {
      return from + step * cells;
    }

    int cell(double value) {
      return Math.clamp((long) ((value - from) / step), 0, cells - 1);
    }
  }
}
