package dev.tilechol.cli.statistics;

import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.GeoTiff;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.Raster;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.solver.statistics.WorkingMemory;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A GeoTIFF that waits for its results: the cells that the sites lie in, and their system. */
final class MapLayout {
  private static final int WGS_84 = 4326;
  private static final int WEB_MERCATOR = 3857;

  // EPSG numbers no system in degrees outside these, as it does UTM and most national grids.
  private static final int LEAST_IN_DEGREES = 3800;
  private static final int GREATEST_IN_DEGREES = 20_999;

  /** A cell is held in its band, and in the growing arrays of the strips and of the file. */
  private static final int BYTES_PER_NUMBER = 8 * Double.BYTES;

  private final OutputSites targets;
  private final int bands;
  private final @Nullable Integer epsg;
  private final Raster raster;
  private final GeoTiff tiff;

  /** Refuses sites that cannot give such a map. */
  MapLayout(OutputSites targets, int bands, @Nullable Integer crs, @Nullable String value) {
    this.targets = targets;
    this.bands = bands;
    Points points = targets.points();
    if (points.dimensions() < 2) {
      throw new UsageException("a map needs two coordinates. Write a table, with --out FILE.csv.");
    }
    try {
      raster = targets.raster();
    } catch (BadInputException e) {
      throw new UsageException(
          e.getMessage()
              + ". Write a table with --out FILE.csv, or make a raster with --cell and --extent.");
    }
    GeoTiff.checkSize(raster, bands);
    tiff = new GeoTiff(raster);
    epsg = crs == null && points.isLonLat() ? Integer.valueOf(WGS_84) : crs;
    if (epsg != null) {
      recordSystem(points, epsg);
    }
    if (value != null) {
      tiff.metadata("VARIABLE", value);
    }
  }

  boolean hasSystem() {
    return epsg != null;
  }

  WorkingMemory memory() {
    return new WorkingMemory(
        (long) BYTES_PER_NUMBER * raster.size() * bands,
        "a map of " + Formatting.count(raster.size(), "cell"));
  }

  String description() {
    String cells = Formatting.count(raster.width()) + " by " + Formatting.count(raster.height());
    return cells + " cells" + (epsg == null ? "" : " in EPSG:" + epsg);
  }

  void write(OutputFile file, List<String> names, double[][] results) {
    double[] x = targets.eastings();
    double[] y = targets.points().coordinates(1);
    for (int band = 0; band < bands; band++) {
      tiff.band(names.get(band), raster.spread(x, y, results[band]));
    }
    file.write(tiff::write);
  }

  private void recordSystem(Points points, int code) {
    boolean projected =
        code < LEAST_IN_DEGREES || code > GREATEST_IN_DEGREES || code == WEB_MERCATOR;
    if (points.isLonLat() && projected) {
      throw new UsageException(
          "the sites are in degrees, and EPSG:"
              + code
              + " is not. --crs names their system, and reprojects nothing.");
    }
    if (code == WGS_84 && Arrays.stream(points.coordinates(1)).anyMatch(y -> Math.abs(y) > 90)) {
      throw new UsageException(
          "EPSG:4326 is in degrees, and the sites are not. --crs names their system, and reprojects nothing.");
    }
    // Under the projected key GDAL finds any code, but under the geographic one only its own kind.
    if (points.isLonLat() || code == WGS_84) {
      tiff.geographic(code);
    } else {
      tiff.projected(code);
    }
  }
}
