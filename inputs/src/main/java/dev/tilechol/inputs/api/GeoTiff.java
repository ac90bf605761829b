package dev.tilechol.inputs.api;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import mil.nga.tiff.FieldTagType;
import mil.nga.tiff.FieldType;
import mil.nga.tiff.FileDirectory;
import mil.nga.tiff.Rasters;
import mil.nga.tiff.TIFFImage;
import mil.nga.tiff.TiffWriter;
import mil.nga.tiff.io.ByteWriter;
import mil.nga.tiff.util.TiffConstants;

/**
 * A map for a GIS: named bands of doubles over a {@link Raster}, with north up and NaN for no data.
 * It gathers what it is given, and is not for several threads at once.
 */
public final class GeoTiff {
  /** The file is made in one array, so its cells are held to a gibibyte. */
  private static final long MOST_NUMBERS = 1L << 27;

  private static final int MOST_BANDS = 65_535;

  // Keys and values of the GeoTIFF standard.
  private static final int MODEL_TYPE = 1024;
  private static final int PROJECTED = 1;
  private static final int GEOGRAPHIC = 2;
  private static final int RASTER_TYPE = 1025;
  private static final int PIXEL_IS_AREA = 1;
  private static final int GEOGRAPHIC_CRS = 2048;
  private static final int PROJECTED_CRS = 3072;
  private static final int LEAST_CODE = 1024;
  private static final int GREATEST_CODE = 32_766;

  private final Raster raster;
  private final List<ByteBuffer> bands = new ArrayList<>();
  private final StringBuilder items = new StringBuilder();
  private List<Integer> geoKeys = List.of();

  /** A map with no band and no coordinate system yet. */
  public GeoTiff(Raster raster) {
    this.raster = raster;
  }

  /** Refuses, before their values are computed, more bands over a raster than a file can hold. */
  public static void checkSize(Raster raster, int bands) {
    if (bands > MOST_BANDS || (long) raster.size() * bands > MOST_NUMBERS) {
      throw BadInputException.of(
          "a GeoTIFF holds at most 65,535 bands and 134,217,728 numbers, and this one needs "
              + (raster.width() + " by " + raster.height() + " by " + bands)
              + ". Take larger cells, or make several maps");
    }
  }

  /** Records that x and y are longitude and latitude in the system of this EPSG code. */
  public GeoTiff geographic(int epsg) {
    return system(GEOGRAPHIC, GEOGRAPHIC_CRS, epsg);
  }

  /** Records that x and y are easting and northing in the system of this EPSG code. */
  public GeoTiff projected(int epsg) {
    return system(PROJECTED, PROJECTED_CRS, epsg);
  }

  /** Adds an item to the file's metadata. */
  public GeoTiff metadata(String name, String text) {
    items.append("<Item name=\"" + escape(name) + "\">" + content(text) + "</Item>");
    return this;
  }

  /** Adds a band, with a value for each cell in the raster's order. */
  public GeoTiff band(String name, double[] cells) {
    if (cells.length != raster.size()) {
      throw BadInputException.inParameter(
          "cells", "must have " + raster.size() + " entries, not " + cells.length);
    }
    checkSize(raster, bands.size() + 1);
    items.append("<Item name=\"DESCRIPTION\" role=\"description\" sample=\"" + bands.size());
    items.append("\">" + content(name) + "</Item>");
    var bytes = ByteBuffer.allocate(Double.BYTES * cells.length).order(ByteOrder.LITTLE_ENDIAN);
    var fromTheTop = bytes.asDoubleBuffer();
    for (int row = raster.height() - 1; row >= 0; row--) {
      fromTheTop.put(cells, row * raster.width(), raster.width());
    }
    bands.add(bytes);
    return this;
  }

  /** Writes the file, and leaves the stream open. */
  public void write(OutputStream out) throws IOException {
    if (bands.isEmpty()) {
      throw BadInputException.of("a GeoTIFF needs at least one band");
    }
    FileDirectory tags = image();
    tags.setModelPixelScale(List.of(raster.cellWidth(), raster.cellHeight(), 0.0));
    tags.setModelTiepoint(List.of(0.0, 0.0, 0.0, raster.xMin(), raster.yMax(), 0.0));
    if (!geoKeys.isEmpty()) {
      tags.setUnsignedIntegerListEntryValue(FieldTagType.GeoKeyDirectory, geoKeys);
    }
    tags.setStringEntryValue(FieldTagType.GDAL_NODATA, "nan");
    tags.setStringEntryValue(
        FieldTagType.GDAL_METADATA, "<GDALMetadata>" + items + "</GDALMetadata>");
    var bytes = new ByteWriter(ByteOrder.LITTLE_ENDIAN);
    out.write(TiffWriter.writeTiffToBytes(bytes, new TIFFImage(tags)));
  }

  private FileDirectory image() {
    int count = bands.size();
    var types = new FieldType[count];
    Arrays.fill(types, FieldType.DOUBLE);
    var cells =
        new Rasters(raster.width(), raster.height(), types, bands.toArray(ByteBuffer[]::new));
    FileDirectory tags = new WideDirectory();
    tags.setWriteRasters(cells);
    tags.setImageWidthAsLong(raster.width());
    tags.setImageHeightAsLong(raster.height());
    tags.setSamplesPerPixel(count);
    tags.setBitsPerSample(Collections.nCopies(count, Double.SIZE));
    tags.setSampleFormat(Collections.nCopies(count, TiffConstants.SAMPLE_FORMAT_FLOAT));
    tags.setPhotometricInterpretation(TiffConstants.PHOTOMETRIC_INTERPRETATION_BLACK_IS_ZERO);
    if (count > 1) {
      tags.setUnsignedIntegerListEntryValue(
          FieldTagType.ExtraSamples,
          Collections.nCopies(count - 1, TiffConstants.EXTRA_SAMPLES_UNSPECIFIED));
    }
    tags.setCompression(TiffConstants.COMPRESSION_DEFLATE);
    tags.setPlanarConfiguration(TiffConstants.PLANAR_CONFIGURATION_PLANAR);
    tags.setRowsPerStrip(cells.calculateRowsPerStrip(TiffConstants.PLANAR_CONFIGURATION_PLANAR));
    return tags;
  }

  private GeoTiff system(int model, int key, int epsg) {
    if (epsg < LEAST_CODE || epsg > GREATEST_CODE) {
      throw BadInputException.inParameter(
          "crs", "must have a code from 1024 to 32766, as a GeoTIFF holds no other, not " + epsg);
    }
    // Version 1.1.0 and the number of keys; then each key, with one value that follows at once.
    geoKeys =
        List.of(
            1, 1, 0, 3, MODEL_TYPE, 0, 1, model, RASTER_TYPE, 0, 1, PIXEL_IS_AREA, key, 0, 1, epsg);
    return this;
  }

  /** GDAL unescapes an item's text once more after it has parsed the XML. */
  private static String content(String text) {
    return escape(escape(text));
  }

  /** As XML in plain ASCII, which is all that a TIFF's text may hold. */
  private static String escape(String text) {
    return text.codePoints()
        .map(c -> Character.isISOControl(c) ? ' ' : c)
        .mapToObj(c -> c > '~' || "&<>\"".indexOf(c) >= 0 ? "&#" + c + ";" : Character.toString(c))
        .collect(Collectors.joining());
  }

  /** The library keeps a strip's length in 16 bits, which a row of 8,192 cells overflows. */
  private static final class WideDirectory extends FileDirectory {
    @Override
    public void setStripByteCounts(List<Integer> counts) {
      setStripByteCountsAsLongs(counts.stream().map(Integer::longValue).toList());
    }
  }
}
