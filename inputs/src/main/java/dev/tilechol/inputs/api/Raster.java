package dev.tilechol.inputs.api;

import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;

/**
 * Equal cells that fill a rectangle, given by its outer edges. Cells are numbered row by row from
 * the least y, with x varying fastest.
 */
public record Raster(double xMin, double yMin, double xMax, double yMax, int width, int height) {
  /** The most cells that a raster may have. */
  public static final int MOST_CELLS = 1_000_000_000;

  /** Refuses a rectangle without area, and too few cells or too many. */
  public Raster {
    if (!(xMin < xMax && yMin < yMax && Double.isFinite((xMax - xMin) + (yMax - yMin)))) {
      throw BadInputException.inParameter("extent", "must have a positive width and height");
    }
    if (width < 1 || height < 1 || (long) width * height > MOST_CELLS) {
      throw BadInputException.inParameter(
          "raster", "must have from 1 to 1,000,000,000 cells, not " + width + " by " + height);
    }
  }

  /**
   * The smallest raster with each site at the centre of a cell of its own. Sites may come in any
   * order, leave holes, and be off by a twentieth of a cell, as rounded coordinates are.
   *
   * @throws BadInputException if the sites do not lie on a regular grid
   */
  public static Raster through(double[] x, double[] y) {
    int sites = Points.euclidean(x, y).size();
    DoubleSummaryStatistics xs = Arrays.stream(x).summaryStatistics();
    DoubleSummaryStatistics ys = Arrays.stream(y).summaryStatistics();
    double size = Math.max(xs.getMax() - xs.getMin(), ys.getMax() - ys.getMin());
    if (size == 0) {
      throw notAGrid("one place does not tell the size of a cell");
    }
    GridLines columns = GridLines.nearest(x, size);
    GridLines rows = GridLines.nearest(y, size);
    if (!columns.hold(x) || !rows.hold(y) || (long) columns.count() * rows.count() > MOST_CELLS) {
      throw notAGrid("their coordinates are not evenly spaced");
    }
    // A single row or column gets square cells.
    double halfWidth = (columns.count() > 1 ? columns : rows).step() / 2;
    double halfHeight = (rows.count() > 1 ? rows : columns).step() / 2;
    var raster =
        new Raster(
            xs.getMin() - halfWidth,
            ys.getMin() - halfHeight,
            xs.getMax() + halfWidth,
            ys.getMax() + halfHeight,
            columns.count(),
            rows.count());
    raster.requireFilledBy(sites, x, y);
    return raster;
  }

  /** The number of cells. */
  public int size() {
    return width * height;
  }

  /** A cell's side along x. */
  public double cellWidth() {
    return (xMax - xMin) / width;
  }

  /** A cell's side along y. */
  public double cellHeight() {
    return (yMax - yMin) / height;
  }

  /** The x of each cell's centre. */
  public double[] x() {
    double[] x = new double[size()];
    Arrays.setAll(x, cell -> xMin + (cell % width + 0.5) * cellWidth());
    return x;
  }

  /** The y of each cell's centre. */
  public double[] y() {
    double[] y = new double[size()];
    Arrays.setAll(y, cell -> yMin + (Math.floorDiv(cell, width) + 0.5) * cellHeight());
    return y;
  }

  /** From a value at each site, one for each cell: NaN where the cell holds no site. */
  public double[] spread(double[] x, double[] y, double[] values) {
    if (x.length != values.length || y.length != values.length) {
      throw BadInputException.inParameter("values", "must have one entry for each site");
    }
    double[] cells = new double[size()];
    Arrays.fill(cells, Double.NaN);
    for (int site = 0; site < values.length; site++) {
      cells[cellAt(x[site], y[site])] = values[site];
    }
    return cells;
  }

  private int cellAt(double x, double y) {
    if (!(xMin <= x && x <= xMax && yMin <= y && y <= yMax)) {
      throw BadInputException.of("the site (" + x + ", " + y + ") lies outside the raster");
    }
    int column = Math.min((int) ((x - xMin) / cellWidth()), width - 1);
    int row = Math.min((int) ((y - yMin) / cellHeight()), height - 1);
    return row * width + column;
  }

  /** Any rounded coordinates lie on the grid of their last digit, but there few sites touch. */
  private void requireFilledBy(int sites, double[] x, double[] y) {
    var filled = new BitSet();
    for (int site = 0; site < sites; site++) {
      int cell = cellAt(x[site], y[site]);
      if (filled.get(cell)) {
        throw notAGrid("more than one lies at (" + x[site] + ", " + y[site] + ")");
      }
      filled.set(cell);
    }
    long touching =
        filled.stream()
            .filter(
                cell ->
                    (cell % width > 0 && filled.get(cell - 1))
                        || (cell % width < width - 1 && filled.get(cell + 1))
                        || (cell >= width && filled.get(cell - width))
                        || filled.get(cell + width))
            .count();
    if (2 * touching < sites) {
      throw notAGrid("they are scattered, and most have no neighbour in the next cell");
    }
  }

  private static BadInputException notAGrid(String reason) {
    return BadInputException.of("the sites do not form a regular grid: " + reason);
  }
}
