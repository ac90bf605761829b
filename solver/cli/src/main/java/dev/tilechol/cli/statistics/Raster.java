package dev.tilechol.cli.statistics;

import dev.tilechol.cli.data.Dataset;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.inputs.api.LimitException;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** A regular array of sites over the extent of some data, edges included. */
record Raster(int width, int height) {
  /** A site's coordinates, trend row, products and results, with their copies. */
  private static final int BYTES_FOR_EACH_SITE = 200;

  private static final long MOST_SITES = 1_000_000_000;

  /** The sites, row by row from the least second coordinate, with the first varying fastest. */
  Targets over(Dataset data) {
    if (data.coordinates().length != 2 || data.times() != null) {
      throw new UsageException(
          "--raster needs data with two coordinates and no time. List the sites with --at FILE.");
    }
    if (!data.covariates().isEmpty()) {
      throw new UsageException(
          "a --raster has no covariates. List the sites and their covariates with --at FILE.");
    }
    checkMemory();
    boolean lonLat = data.columns().lonLat();
    double[] xs = steps(lonLat ? unbroken(data.coordinates()[0]) : data.coordinates()[0], width);
    double[] ys = steps(data.coordinates()[1], height);
    double[][] axes = new double[2][width * height];
    Arrays.setAll(axes[0], i -> xs[i % width]);
    Arrays.setAll(axes[1], i -> ys[i / width]);
    return new Targets.Laid(Observed.points(axes, lonLat), data.columns().coordinates());
  }

  /** The longitudes, rewritten if they lie in one hemisphere but jump where the numbering ends. */
  static double[] unbroken(double[] lon) {
    double[] near = Arrays.stream(lon).map(x -> x - 360 * Math.rint((x - lon[0]) / 360)).toArray();
    DoubleSummaryStatistics span = Arrays.stream(near).summaryStatistics();
    return span.getMax() - span.getMin() < 180 ? near : lon;
  }

  private static double[] steps(double[] values, int count) {
    DoubleSummaryStatistics span = Arrays.stream(values).summaryStatistics();
    double[] steps = new double[count];
    for (int k = 0; k < count; k++) {
      double share = count == 1 ? 0.5 : (double) k / (count - 1);
      double step = (1 - share) * span.getMin() + share * span.getMax();
      steps[k] = Math.clamp(step, span.getMin(), span.getMax());
    }
    return steps;
  }

  private void checkMemory() {
    long needed = (long) width * height * BYTES_FOR_EACH_SITE;
    long heap = Runtime.getRuntime().maxMemory();
    if (needed > heap) {
      throw new LimitException(
          LimitException.Resource.MEMORY,
          needed,
          heap,
          "a raster of "
              + width
              + "x"
              + height
              + " needs about "
              + Formatting.bytes((double) needed)
              + " of memory, and the heap has "
              + Formatting.bytes((double) heap));
    }
  }

  static final class Sides implements ITypeConverter<Raster> {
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
