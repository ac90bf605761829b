package dev.tilechol.cli.statistics;

import dev.tilechol.cli.data.ColumnChoice;
import dev.tilechol.cli.data.Dataset;
import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.cli.frame.Values;
import dev.tilechol.inputs.api.Raster;
import dev.tilechol.solver.statistics.WorkingMemory;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that put sites at the centres of a raster's cells. */
final class RasterOptions {
  /** A typed cell such as 0.008333 may fall so many cells short of a length, and still fill it. */
  private static final double SHORTFALL = 0.01;

  private static final double POLE = 90;

  @Option(
      names = "--raster",
      paramLabel = "WxH",
      converter = CountsConverter.class,
      description = "A raster of W by H sites.")
  private @Nullable Counts counts;

  @Option(
      names = "--cell",
      paramLabel = "SIZE",
      description = "A raster of square cells with this side, in the coordinates' units.")
  private @Nullable Double cell;

  @Option(
      names = "--extent",
      paramLabel = "XMIN,YMIN,XMAX,YMAX",
      converter = EdgesConverter.class,
      description = "The raster's outer edges. Default: its sites span the data.")
  private @Nullable Edges extent;

  private record Counts(int width, int height) {}

  private record Edges(double xMin, double yMin, double xMax, double yMax) {}

  /** Whether a raster is asked for. Options that contradict each other are refused. */
  boolean given() {
    if (counts != null && cell != null) {
      throw new UsageException("give --raster WxH or --cell SIZE, not both.");
    }
    if (cell != null && !(cell > 0)) {
      throw new UsageException("--cell must be positive, not " + Formatting.number(cell) + ".");
    }
    if (extent != null && counts == null && cell == null) {
      throw new UsageException("--extent needs --raster WxH or --cell SIZE.");
    }
    return counts != null || cell != null;
  }

  /** The sites for some data. Unless they are taken as they are, far ones are refused. */
  OutputSites over(ModelledData modelled, boolean asIs, Console console) {
    Dataset data = modelled.rows();
    requirePlane(data.columns());
    if (!data.covariates().isEmpty()) {
      throw new UsageException(
          "a raster has no covariates. List the sites and their covariates with --at FILE: on a regular grid, they too give a map.");
    }
    if (extent == null) {
      return counts != null
          ? spanning(data, counts)
          : centres(spanning(data, Objects.requireNonNull(cell)), data.columns());
    }
    OutputSites sites = within(data.columns(), console);
    if (!asIs) {
      sites.refuseIfFarFrom(modelled);
    }
    return sites;
  }

  /** The sites within {@code --extent}, with the axes of these columns. */
  OutputSites within(ColumnChoice columns, Console console) {
    if (extent == null) {
      throw new UsageException("without --data, a raster needs an --extent.");
    }
    requirePlane(columns);
    Raster raster =
        counts != null
            ? new Raster(
                extent.xMin, extent.yMin, extent.xMax, extent.yMax, counts.width, counts.height)
            : covering(extent, Objects.requireNonNull(cell), console);
    double half = raster.cellHeight() / 2;
    if (columns.lonLat() && Math.max(-raster.yMin(), raster.yMax()) - half > POLE) {
      throw new UsageException(
          "--extent puts sites beyond a pole. It is west, south, east and north, in degrees.");
    }
    return centres(raster, columns);
  }

  /** Without data, the coordinates need no names. */
  private static void requirePlane(ColumnChoice columns) {
    if (columns.time() != null || !List.of(0, 2).contains(columns.coordinates().size())) {
      throw new UsageException(
          "a raster needs data with two coordinates and no time. List the sites with --at FILE.");
    }
    List<String> further = columns.formula().further();
    if (!further.isEmpty()) {
      throw new UsageException(
          "a raster lacks the formula's column \""
              + further.getFirst()
              + "\". List the sites with --at FILE: on a regular grid, they too give a map.");
    }
  }

  /** Whole cells from the lower left corner, as many as cover the edges. */
  private static Raster covering(Edges edges, double side, Console console) {
    double across = (edges.xMax - edges.xMin) / side;
    double up = (edges.yMax - edges.yMin) / side;
    Counts whole = count(Math.ceil(across - SHORTFALL), Math.ceil(up - SHORTFALL));
    double xMax = whole.width - across > SHORTFALL ? edges.xMin + whole.width * side : edges.xMax;
    double yMax = whole.height - up > SHORTFALL ? edges.yMin + whole.height * side : edges.yMax;
    if (xMax != edges.xMax || yMax != edges.yMax) {
      console.note(
          "to hold whole cells, the extent ends at "
              + (Formatting.number(xMax) + "," + Formatting.number(yMax)));
    }
    return new Raster(edges.xMin, edges.yMin, xMax, yMax, whole.width, whole.height);
  }

  /** The first site has the data's least coordinates, and the last is not short of the greatest. */
  private static Raster spanning(Dataset data, double side) {
    DataExtent xs = DataExtent.of(data, 0);
    DataExtent ys = DataExtent.of(data, 1);
    double steps = Math.ceil(ys.length() / side - SHORTFALL);
    if (data.columns().lonLat() && ys.least() + steps * side > POLE) {
      steps--;
    }
    Counts whole = count(Math.ceil(xs.length() / side - SHORTFALL) + 1, steps + 1);
    double left = xs.least() - side / 2;
    double bottom = ys.least() - side / 2;
    double right = left + whole.width * side;
    return new Raster(left, bottom, right, bottom + whole.height * side, whole.width, whole.height);
  }

  /** The outermost sites have the very coordinates of the outermost data. */
  private static OutputSites spanning(Dataset data, Counts counts) {
    int width = counts.width;
    int height = counts.height;
    WorkingMemory.forSites((long) width * height).require();
    DataExtent xs = DataExtent.of(data, 0);
    DataExtent ys = DataExtent.of(data, 1);
    double[][] axes = new double[2][width * height];
    Arrays.setAll(axes[0], i -> xs.at(i % width, width - 1));
    Arrays.setAll(axes[1], i -> ys.at(Math.floorDiv(i, width), height - 1));
    double halfWidth = width == 1 ? 0 : xs.length() / (width - 1) / 2;
    double halfHeight = height == 1 ? 0 : ys.length() / (height - 1) / 2;
    Raster raster =
        xs.length() == 0 || ys.length() == 0
            ? null
            : new Raster(
                xs.least() - halfWidth,
                ys.least() - halfHeight,
                xs.greatest() + halfWidth,
                ys.greatest() + halfHeight,
                width,
                height);
    return new OutputSites.Regular(
        DatasetConversion.points(axes, data.columns()), data.columns().coordinates(), raster);
  }

  private static OutputSites centres(Raster raster, ColumnChoice columns) {
    WorkingMemory.forSites(raster.size()).require();
    double[] y = raster.y();
    if (columns.lonLat()) {
      Arrays.setAll(y, i -> Math.clamp(y[i], -POLE, POLE)); // Rounding may pass a pole.
    }
    return new OutputSites.Regular(
        DatasetConversion.points(new double[][] {raster.x(), y}, columns),
        columns.coordinates().isEmpty() ? List.of("x", "y") : columns.coordinates(),
        raster);
  }

  private static Counts count(double width, double height) {
    if (Math.max(1, width) * Math.max(1, height) > Raster.MOST_CELLS) {
      throw new UsageException(
          "--cell gives "
              + (Formatting.number(width) + " by " + Formatting.number(height))
              + " cells, and a raster has at most "
              + Formatting.count(Raster.MOST_CELLS)
              + ". It is in the units of the coordinates.");
    }
    return new Counts((int) Math.max(1, width), (int) Math.max(1, height));
  }

  private static final class CountsConverter implements ITypeConverter<Counts> {
    @Override
    public Counts convert(String text) {
      if (!text.matches("[1-9]\\d{0,8}[xX][1-9]\\d{0,8}")) {
        throw new TypeConversionException("must be a width and a height, such as 500x400");
      }
      String[] sides = text.split("[xX]", -1);
      var counts = new Counts(Integer.parseInt(sides[0]), Integer.parseInt(sides[1]));
      if ((long) counts.width * counts.height > Raster.MOST_CELLS) {
        throw new TypeConversionException(
            "must have at most " + Formatting.count(Raster.MOST_CELLS, "site"));
      }
      return counts;
    }
  }

  private static final class EdgesConverter implements ITypeConverter<Edges> {
    @Override
    public Edges convert(String text) {
      String[] words = text.split(",", -1);
      if (words.length != 4) {
        throw new TypeConversionException("must be four numbers, XMIN,YMIN,XMAX,YMAX");
      }
      double[] edges = Arrays.stream(words).map(String::strip).mapToDouble(Values::real).toArray();
      if (!(edges[0] < edges[2] && edges[1] < edges[3])) {
        throw new TypeConversionException(
            "must be XMIN,YMIN,XMAX,YMAX, each least below its greatest. Across the date line, count on, as from 170 to 190");
      }
      return new Edges(edges[0], edges[1], edges[2], edges[3]);
    }
  }
}
