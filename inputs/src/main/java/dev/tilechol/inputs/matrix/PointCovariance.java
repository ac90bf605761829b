package dev.tilechol.inputs.matrix;

import java.util.Arrays;

/**
 * The matrix with entries variance × correlation(p, q), plus {@code diagonal} on its diagonal.
 * Where the field's variance differs by row, the {@link Correlation#deviation} of p and of q scale
 * it too.
 *
 * @param axes one array for each axis, in units of the range
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier that is neither compared nor changed.
public record PointCovariance(
    double[][] axes, Correlation correlation, double variance, double[] diagonal) {
  public int size() {
    return diagonal.length;
  }

  /** The variance of the field at one row. */
  public double variance(int row) {
    double deviation = correlation.deviation(axis -> axes[axis][row]);
    return variance * deviation * deviation;
  }

  /** What a row has on the diagonal beside its field, as a share of the field's variance. */
  public double relativeDiagonal(int row) {
    return diagonal[row] / variance(row);
  }

  /** The same covariance over the {@code count} points in the smallest cube around one row's. */
  public PointCovariance around(int row, int count) {
    double[] distances = new double[size()];
    for (double[] axis : axes) {
      for (int i = 0; i < distances.length; i++) {
        distances[i] = Math.max(distances[i], Math.abs(axis[i] - axis[row]));
      }
    }
    int[] nearest = KdOrder.least(distances, count);
    double[][] chosen = new double[axes.length][];
    Arrays.setAll(chosen, axis -> select(axes[axis], nearest));
    return new PointCovariance(chosen, correlation, variance, select(diagonal, nearest));
  }

  private static double[] select(double[] values, int[] rows) {
    double[] selected = new double[rows.length];
    Arrays.setAll(selected, i -> values[rows[i]]);
    return selected;
  }
}
