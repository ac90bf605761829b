package dev.tilechol.cli.statistics;

import dev.tilechol.cli.data.Dataset;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.solver.statistics.WorkingMemory;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** A regular array of sites over the extent of some data, edges included. */
record Raster(int width, int height) {

  private static final long MOST_SITES = 1_000_000_000;

  /** The sites, row by row from the least second coordinate, with the first varying fastest. */
  OutputSites over(Dataset data) {
    if (data.coordinates().length != 2 || data.times() != null) {
      throw new UsageException(
          "--raster needs data with two coordinates and no time. List the sites with --at FILE.");
    }
    if (!data.covariates().isEmpty()) {
      throw new UsageException(
          "a --raster has no covariates. List the sites and their covariates with --at FILE.");
    }
    WorkingMemory.forSites((long) width * height).require();
    boolean lonLat = data.columns().lonLat();
    DoubleSummaryStatistics xs = span(data, 0);
    DoubleSummaryStatistics ys = span(data, 1);
    double[][] axes = new double[2][width * height];
    Arrays.setAll(axes[0], i -> between(xs, i % width, width - 1));
    Arrays.setAll(axes[1], i -> between(ys, Math.floorDiv(i, width), height - 1));
    return new OutputSites.Regular(
        DatasetConversion.points(axes, lonLat), data.columns().coordinates());
  }

  /** The points of a grid, stretched along each axis to span the data. */
  static OutputSites stretch(Points grid, Dataset data) {
    if (data.times() != null
        || !data.covariates().isEmpty()
        || data.coordinates().length != grid.dimensions()) {
      throw new UsageException(
          "--grid suits only data with as many coordinates as it has --dimensions, and no time or covariates. List the sites with --at FILE.");
    }
    double[][] axes = new double[grid.dimensions()][];
    for (int axis = 0; axis < axes.length; axis++) {
      DoubleSummaryStatistics span = span(data, axis);
      double[] unit = grid.coordinates(axis);
      double last = Arrays.stream(unit).max().orElseThrow();
      axes[axis] = Arrays.stream(unit).map(u -> between(span, u, last)).toArray();
    }
    return new OutputSites.Regular(
        DatasetConversion.points(axes, data.columns().lonLat()), data.columns().coordinates());
  }

  /** The longitudes, rewritten if they lie in one hemisphere but jump where the numbering ends. */
  static double[] unbroken(double[] lon) {
    double[] near = Arrays.stream(lon).map(x -> x - 360 * Math.rint((x - lon[0]) / 360)).toArray();
    DoubleSummaryStatistics span = Arrays.stream(near).summaryStatistics();
    return span.getMax() - span.getMin() < 180 ? near : lon;
  }

  private static DoubleSummaryStatistics span(Dataset data, int axis) {
    double[] values = data.coordinates()[axis];
    return Arrays.stream(axis == 0 && data.columns().lonLat() ? unbroken(values) : values)
        .summaryStatistics();
  }

  /** The place that lies so far along the span as {@code step} is from 0 to {@code last}. */
  private static double between(DoubleSummaryStatistics span, double step, double last) {
    double share = last == 0 ? 0.5 : step / last;
    return Math.clamp(
        (1 - share) * span.getMin() + share * span.getMax(), span.getMin(), span.getMax());
  }

  static final class SizeConverter implements ITypeConverter<Raster> {
    @Override
    public Raster convert(String text) {
      if (!text.matches("[1-9]\\d{0,8}[xX][1-9]\\d{0,8}")) {
        throw new TypeConversionException("must be a width and a height, such as 500x400");
      }
      String[] sides = text.split("[xX]", -1);
      var raster = new Raster(Integer.parseInt(sides[0]), Integer.parseInt(sides[1]));
      if ((long) raster.width * raster.height > MOST_SITES) {
        throw new TypeConversionException(
            "must have at most " + Formatting.count(MOST_SITES, "site"));
      }
      return raster;
    }
  }
}
