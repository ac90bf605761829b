package dev.tilechol.cli.statistics;

import dev.tilechol.cli.data.Dataset;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.inputs.api.Points;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;

/** The least and the greatest of the data's coordinates on one axis. */
record DataExtent(double least, double greatest) {

  static DataExtent of(Dataset data, int axis) {
    double[] values = data.coordinates()[axis];
    DoubleSummaryStatistics span =
        Arrays.stream(axis == 0 && data.columns().lonLat() ? unbroken(values) : values)
            .summaryStatistics();
    return new DataExtent(span.getMin(), span.getMax());
  }

  /** The points of a grid, stretched along each axis to span the data. */
  static OutputSites stretch(Points grid, Dataset data) {
    if (data.times() != null
        || !data.covariates().isEmpty()
        || !data.columns().formula().further().isEmpty()
        || data.coordinates().length != grid.dimensions()) {
      throw new UsageException(
          "--grid suits only data with as many coordinates as it has --dimensions, and no time, covariates or further columns. List the sites with --at FILE.");
    }
    double[][] axes = new double[grid.dimensions()][];
    for (int axis = 0; axis < axes.length; axis++) {
      DataExtent extent = of(data, axis);
      double[] unit = grid.coordinates(axis);
      double last = Arrays.stream(unit).max().orElseThrow();
      axes[axis] = Arrays.stream(unit).map(u -> extent.at(u, last)).toArray();
    }
    return new OutputSites.Regular(
        DatasetConversion.points(axes, data.columns()), data.columns().coordinates(), null);
  }

  /** The longitudes, rewritten if they lie in one hemisphere but jump where the numbering ends. */
  static double[] unbroken(double[] lon) {
    double[] near = Arrays.stream(lon).map(x -> x - 360 * Math.rint((x - lon[0]) / 360)).toArray();
    DoubleSummaryStatistics span = Arrays.stream(near).summaryStatistics();
    return span.getMax() - span.getMin() < 180 ? near : lon;
  }

  double length() {
    return greatest - least;
  }

  /** The place that lies so far along the extent as {@code step} is from 0 to {@code last}. */
  double at(double step, double last) {
    double share = last == 0 ? 0.5 : step / last;
    return Math.clamp((1 - share) * least + share * greatest, least, greatest);
  }
}
