package dev.tilechol.inputs.api;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Places in Euclidean space or on the globe, each with a time if you add one. It is immutable and
 * copies the arrays that it is given. Bad coordinates give a {@link BadInputException}.
 */
public final class Points {
  private final double[][] axes;
  private final boolean lonLat;
  private final double @Nullable [] times;

  private Points(double[][] axes, boolean lonLat, double @Nullable [] times) {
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
    return new Points(copies, false, null);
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
    return new Points(axes, true, null);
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
    return new Points(axes, false, null);
  }

  /** These places at the given times, which {@link Covariance#withTimeScale} makes a distance. */
  public Points withTime(double[] times) {
    return new Points(axes, lonLat, checkedCopy("time", times, size()));
  }

  /** The points with the given indices, in that order. */
  public Points select(int[] indices) {
    if (indices.length == 0) {
      throw BadInputException.inParameter("indices", "must hold at least one point");
    }
    double[][] chosen = new double[axes.length][];
    Arrays.setAll(chosen, axis -> pick(axes[axis], indices));
    return new Points(chosen, lonLat, times == null ? null : pick(times, indices));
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
