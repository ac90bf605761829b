package dev.tilechol.inputs.api;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Places in Euclidean space or on the globe, each with a time if you add one. It is immutable and
 * copies the arrays that it is given. Bad coordinates give a {@link BadInputException}.
 *
 * <p>A {@linkplain Covariance#parse formula} finds its columns by name: the axes, the time, and any
 * further columns of numbers or labels.
 */
public final class Points {
  private static final Pattern DECIMAL = Pattern.compile("-?\\d+(\\.\\d+)?");

  private final double[][] axes;
  private final boolean lonLat;
  private final double @Nullable [] times;

  /** Those of the axes and then of the time; the usual ones stand for any that are lacking. */
  private final List<String> names;

  private final Map<String, double[]> numbers;
  private final Map<String, List<String>> labels;

  private Points(double[][] axes, boolean lonLat) {
    this(axes, lonLat, null, List.of(), Map.of(), Map.of());
  }

  private Points(
      double[][] axes,
      boolean lonLat,
      double @Nullable [] times,
      List<String> names,
      Map<String, double[]> numbers,
      Map<String, List<String>> labels) {
    this.names = names;
    this.numbers = numbers;
    this.labels = labels;
    this.axes = axes;
    this.lonLat = lonLat;
    this.times = times;
  }

  /** Points at Euclidean distances, from one array for each axis. */
  public static Points euclidean(double[]... axes) {
    if (axes.length == 0) {
      throw BadInputException.inParameter("coordinates", "need at least one axis");
    }
    double[][] copies = new double[axes.length][];
    Arrays.setAll(copies, axis -> checkedCopy("coordinates", axes[axis], axes[0].length));
    return new Points(copies, false);
  }

  /**
   * Points on the globe, in degrees. Distances are chords in kilometres through a sphere of radius
   * 6371. Any longitude is valid.
   */
  public static Points lonLat(double[] lon, double[] lat) {
    double[][] axes = {checkedCopy("lon", lon, lon.length), checkedCopy("lat", lat, lon.length)};
    for (int i = 0; i < lat.length; i++) {
      if (Math.abs(lat[i]) > 90) {
        throw BadInputException.inParameter(
            "lat",
            "lies between -90 and 90, but index "
                + i
                + " holds "
                + lat[i]
                + ". Are lon and lat swapped?");
      }
    }
    return new Points(axes, true);
  }

  /**
   * The first {@code size} points of the regular grid i / side in the unit interval, square or
   * cube, where side is the smallest that holds them. The last axis varies fastest.
   */
  public static Points grid(int size, int dimensions) {
    if (size < 1) {
      throw BadInputException.inParameter("grid", "must have at least 1 point, not " + size);
    }
    if (dimensions < 1 || dimensions > 3) {
      throw BadInputException.inParameter("dimensions", "must be 1, 2 or 3, not " + dimensions);
    }
    int side = (int) Math.round(Math.pow(size, 1.0 / dimensions));
    if (Math.powExact((long) side, dimensions) < size) {
      side++;
    }
    double[][] axes = new double[dimensions][size];
    for (int i = 0; i < size; i++) {
      int rest = i;
      for (int axis = dimensions - 1; axis >= 0; axis--) {
        axes[axis][i] = (double) (rest % side) / side;
        rest /= side;
      }
    }
    return new Points(axes, false);
  }

  /** These places at the given times, which {@link Covariance#withTimeScale} makes a distance. */
  public Points withTime(double[] times) {
    return new Points(axes, lonLat, checkedCopy("time", times, size()), names, numbers, labels);
  }

  /**
   * These points with names for their axes, and then for the time. Without this call they are x, y
   * and z, or x1, x2 and so on if there are more, or lon and lat; and time. Axes that are given one
   * name go together, as a column of points.
   */
  public Points named(String... axisNames) {
    if (axisNames.length < axes.length || axisNames.length > axes.length + 1) {
      throw BadInputException.inParameter(
          "names", "must be one for each of the " + axes.length + " axes, and one for any time");
    }
    return new Points(axes, lonLat, times, List.of(axisNames), numbers, labels);
  }

  /** These points with a further column of numbers, which only a formula reads. */
  public Points withColumn(String name, double[] values) {
    if (columnNames().contains(name)) {
      throw BadInputException.of("the points have a column \"" + name + "\" already");
    }
    var more = new TreeMap<>(numbers);
    more.put(name, checkedCopy("column \"" + name + "\"", values, size()));
    return new Points(axes, lonLat, times, names, more, labels);
  }

  /** These points with a column of labels, for {@code group}, {@code coregion} or {@code white}. */
  public Points withLabels(String name, String[] values) {
    if (values.length != size()) {
      throw BadInputException.of(
          "column \"" + name + "\" needs " + size() + " labels, not " + values.length);
    }
    var more = new TreeMap<>(labels);
    more.put(name, List.of(values));
    return new Points(axes, lonLat, times, names, numbers, more);
  }

  /** The names of the axes, of any time, and of the further columns of numbers, in that order. */
  public List<String> columnNames() {
    List<String> all = new ArrayList<>();
    for (int axis = 0; axis < axes.length + (times == null ? 0 : 1); axis++) {
      all.add(axis < names.size() ? names.get(axis) : usualName(axis));
    }
    all.addAll(numbers.keySet());
    return List.copyOf(all);
  }

  /** A copy of the numbers that have this index in {@link #columnNames}. */
  public double[] column(int index) {
    int own = axes.length + (times == null ? 0 : 1);
    return index < axes.length
        ? coordinates(index)
        : index < own ? times() : List.copyOf(numbers.values()).get(index - own).clone();
  }

  /** The names of the columns of labels. */
  public List<String> labelNames() {
    return List.copyOf(labels.keySet());
  }

  /**
   * Each point's label in a column.
   *
   * @throws BadInputException if there is no such column of labels
   */
  public List<String> labels(String name) {
    List<String> column = labels.get(name);
    if (column == null) {
      throw BadInputException.of(
          "the covariance needs the labels \"" + name + "\" at every point and site");
    }
    return column;
  }

  /** The different labels of a column: by value if all are numbers, else by character codes. */
  public List<String> sortedLabels(String name) {
    List<String> sorted = labels(name).stream().distinct().sorted().toList();
    return sorted.stream().allMatch(label -> DECIMAL.matcher(label).matches())
        ? sorted.stream().sorted(Comparator.comparingDouble(Double::parseDouble)).toList()
        : sorted;
  }

  private String usualName(int axis) {
    if (axis == axes.length) {
      return "time";
    }
    return axes.length > 3
        ? "x" + (axis + 1)
        : (lonLat ? List.of("lon", "lat") : List.of("x", "y", "z")).get(axis);
  }

  /** The points with the given indices, in that order. */
  public Points select(int[] indices) {
    if (indices.length == 0) {
      throw BadInputException.inParameter("indices", "must hold at least one point");
    }
    double[][] chosen = new double[axes.length][];
    Arrays.setAll(chosen, axis -> pick(axes[axis], indices));
    var someNumbers = new TreeMap<>(numbers);
    someNumbers.replaceAll((_, column) -> pick(column, indices));
    var someLabels = new TreeMap<>(labels);
    someLabels.replaceAll((_, column) -> Arrays.stream(indices).mapToObj(column::get).toList());
    double[] someTimes = times == null ? null : pick(times, indices);
    return new Points(chosen, lonLat, someTimes, names, someNumbers, someLabels);
  }

  /** The number of points. */
  public int size() {
    return axes[0].length;
  }

  /** The number of coordinates that each point has, without time: 2 on the globe. */
  public int dimensions() {
    return axes.length;
  }

  /** Whether the coordinates are longitude and latitude. */
  public boolean isLonLat() {
    return lonLat;
  }

  /** Whether each point has a time. */
  public boolean hasTime() {
    return times != null;
  }

  /** A copy of every point's coordinate on one axis, as it was given. */
  public double[] coordinates(int axis) {
    return axes[axis].clone();
  }

  /**
   * A copy of every point's time.
   *
   * @throws IllegalStateException unless {@link #hasTime}
   */
  public double[] times() {
    if (times == null) {
      throw new IllegalStateException("these points have no times");
    }
    return times.clone();
  }

  private static double[] pick(double[] values, int[] indices) {
    double[] chosen = new double[indices.length];
    for (int i = 0; i < indices.length; i++) {
      chosen[i] = values[indices[i]];
    }
    return chosen;
  }

  private static double[] checkedCopy(String name, double[] values, int size) {
    if (size == 0) {
      throw BadInputException.inParameter(name, "must hold at least one point");
    }
    if (values.length != size) {
      throw BadInputException.inParameter(
          name, "must have " + size + " entries, one for each point, not " + values.length);
    }
    for (int i = 0; i < size; i++) {
      if (!Double.isFinite(values[i])) {
        throw BadInputException.inParameter(
            name, "must be finite, but index " + i + " holds " + values[i]);
      }
    }
    return values.clone();
  }
}
