package dev.tilechol.solver.factorization;

import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.tlr.dense.Matrix;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * The way between the user's rows and the solver's positions. With S the diagonal of the scales,
 * the user's matrix is S A S and its factor is S L, where A and L are the solver's.
 */
public final class RowOrder {
  /** What happens to the entries of a vector on the way. */
  public enum Scaling {
    NONE,
    DIVIDE,
    MULTIPLY
  }

  private static final int BATCH_DOUBLES = 1 << 21;

  private final int[] inputRows;
  private final double[] scales;

  /** Keeps both arrays, which are by position. */
  public RowOrder(int[] inputRows, double[] scales) {
    this.inputRows = inputRows;
    this.scales = scales;
  }

  public static RowOrder of(TiledMatrix matrix) {
    int[] inputRows = new int[matrix.tiling().n()];
    double[] scales = new double[inputRows.length];
    Arrays.setAll(inputRows, matrix::inputRow);
    Arrays.setAll(scales, matrix::scale);
    return new RowOrder(inputRows, scales);
  }

  public int size() {
    return inputRows.length;
  }

  public int inputRow(int position) {
    return inputRows[position];
  }

  public double scale(int position) {
    return scales[position];
  }

  /** log det S². */
  public double logDeterminant() {
    return 2 * Arrays.stream(scales).map(StrictMath::log).sum();
  }

  /** How many vectors to take at once: enough for fast products, few enough to bound memory. */
  public static int batchColumns(int n) {
    return 8 * Math.clamp(BATCH_DOUBLES / n / 8, 1, 32);
  }

  /** Applies one of the solver's operations to the user's columns, a batch at a time. */
  public double[][] through(
      double[][] columns, Scaling before, UnaryOperator<Matrix> operation, Scaling after) {
    double[][] results = new double[columns.length][];
    int batch = batchColumns(size());
    for (int first = 0; first < columns.length; first += batch) {
      double[][] some = Arrays.copyOfRange(columns, first, Math.min(columns.length, first + batch));
      Matrix y = operation.apply(toPositions(some, before));
      for (int c = 0; c < some.length; c++) {
        double[] result = new double[size()];
        for (int p = 0; p < result.length; p++) {
          result[inputRows[p]] = scaled(y.get(p, c), p, after);
        }
        results[first + c] = result;
      }
    }
    return results;
  }

  public Matrix toPositions(double[][] columns, Scaling scaling) {
    Matrix x = Matrix.zeros(size(), columns.length);
    for (int c = 0; c < columns.length; c++) {
      for (int p = 0; p < size(); p++) {
        x.set(p, c, scaled(columns[c][inputRows[p]], p, scaling));
      }
    }
    return x;
  }

  private double scaled(double value, int position, Scaling scaling) {
    return switch (scaling) {
      case NONE -> value;
      case DIVIDE -> value / scales[position];
      case MULTIPLY -> value * scales[position];
    };
  }
}
