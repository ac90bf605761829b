package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.BadInputException;
import java.util.Arrays;

/** Small operations on vectors with one entry for each site. */
public final class Vectors {
  private Vectors() {}

  /** Refuses anything but {@code size} finite numbers. */
  public static void check(String name, double[] values, int size) {
    if (values.length != size) {
      throw BadInputException.of(
          name + " must have " + size + " numbers, one for each point, not " + values.length);
    }
    for (int i = 0; i < size; i++) {
      if (!Double.isFinite(values[i])) {
        throw BadInputException.of(
            name + " must be finite, but index " + i + " holds " + values[i]);
      }
    }
  }

  /** The entries with the given indices. */
  public static double[] pick(double[] values, int[] indices) {
    double[] chosen = new double[indices.length];
    for (int i = 0; i < indices.length; i++) {
      chosen[i] = values[indices[i]];
    }
    return chosen;
  }

  /** The inner product. */
  public static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  /** Adds {@code scale} times x to y. */
  public static void addScaled(double scale, double[] x, double[] y) {
    for (int i = 0; i < x.length; i++) {
      y[i] += scale * x[i];
    }
  }

  /** The greatest entry less the least. */
  public static double spread(double[] values) {
    double least = values[0];
    double greatest = values[0];
    for (double value : values) {
      least = Math.min(least, value);
      greatest = Math.max(greatest, value);
    }
    return greatest - least;
  }

  /** The diagonal of the box around points that are given as one vector for each axis. */
  public static double diagonal(double[][] axes) {
    return Arrays.stream(axes).mapToDouble(Vectors::spread).reduce(0, StrictMath::hypot);
  }

  /** The average, which is exact when all entries are equal. */
  static double mean(double[] values) {
    double sum = 0;
    for (double value : values) {
      sum += value - values[0];
    }
    return values[0] + sum / values.length;
  }

  /** (values - centre) / scale, as a new vector. */
  static double[] standardized(double[] values, double centre, double scale) {
    double[] result = new double[values.length];
    for (int i = 0; i < values.length; i++) {
      result[i] = (values[i] - centre) / scale;
    }
    return result;
  }
}
