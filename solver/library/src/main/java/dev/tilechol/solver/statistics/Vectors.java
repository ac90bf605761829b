package dev.tilechol.solver.statistics;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** Small operations on vectors with one entry for each site. */
public final class Vectors {
  private Vectors() {}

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

  /** {@code scale} times x, as a new vector. */
  public static double[] scaled(double scale, double[] x) {
    return of(i -> scale * x[i], x.length);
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
  public static double mean(double[] values) {
    double sum = 0;
    for (double value : values) {
      sum += value - values[0];
    }
    return values[0] + sum / values.length;
  }

  /** The function's values at the indices from 0 to {@code size}. */
  static double[] of(IntToDoubleFunction entries, int size) {
    double[] values = new double[size];
    Arrays.setAll(values, entries);
    return values;
  }

  /** (values - centre) / scale, as a new vector. */
  public static double[] standardized(double[] values, double centre, double scale) {
    double[] result = new double[values.length];
    for (int i = 0; i < values.length; i++) {
      result[i] = (values[i] - centre) / scale;
    }
    return result;
  }
}
