package dev.tilechol.inputs.matrix;

/**
 * The matrix with entries variance × correlation(|p - q|), plus {@code diagonal} on its diagonal.
 *
 * @param axes one array for each axis, in units of the range
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier that is neither compared nor changed.
public record PointCovariance(
    double[][] axes, Correlation correlation, double variance, double[] diagonal) {
  public int size() {
    return diagonal.length;
  }
}
