package dev.tilechol.inputs.files;

import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.inputs.matrix.Entries;
import dev.tilechol.tlr.dense.Matrix;
import java.io.IOException;
import java.util.function.LongSupplier;

/** A symmetric matrix held as the columns of its lower triangle. */
final class DenseSymmetric implements SymmetricMatrix, Entries {
  /** The values of a file, one column after another. */
  interface Values {
    double next() throws IOException;
  }

  /** Entry (i, j) with i at least j is lower[j][i - j]. */
  private final double[][] lower;

  private DenseSymmetric(String file, int size) {
    InputLimits.requireMemory(file, 4.0 * size * (size + 1.0));
    lower = new double[size][];
  }

  /** Reads each column from the diagonal down. */
  static DenseSymmetric ofLowerColumns(String file, int size, Values values) throws IOException {
    var matrix = new DenseSymmetric(file, size);
    for (int j = 0; j < size; j++) {
      matrix.readLower(j, values);
    }
    return matrix;
  }

  /** Reads each column in full, and holds its top against the columns before it. */
  static DenseSymmetric ofWholeColumns(
      String file, int size, Values values, LongSupplier line, Symmetry symmetry)
      throws IOException {
    var matrix = new DenseSymmetric(file, size);
    double[][] lower = matrix.lower;
    var top = new double[size];
    var lines = new long[size];
    for (int j = 0; j < size; j++) {
      for (int i = 0; i < j; i++) {
        top[i] = values.next();
        lines[i] = line.getAsLong();
      }
      matrix.readLower(j, values);
      for (int i = 0; i < j; i++) {
        double mirror = lower[i][j - i];
        if (!symmetry.agree(top[i], mirror, lower[i][0], lower[j][0])) {
          throw symmetry.refusal(lines[i], i, j, top[i], mirror);
        }
        lower[i][j - i] = Symmetry.mean(top[i], mirror);
      }
    }
    return matrix;
  }

  private void readLower(int j, Values values) throws IOException {
    var column = new double[lower.length - j];
    for (int i = 0; i < column.length; i++) {
      column[i] = values.next();
    }
    lower[j] = column;
  }

  @Override
  public int size() {
    return lower.length;
  }

  @Override
  public double get(int row, int column) {
    return lower[Math.min(row, column)][Math.abs(row - column)];
  }

  @Override
  public void fill(int firstRow, int firstColumn, Matrix into) {

    for (int j = 0; j < into.columns(); j++) {
      int column = firstColumn + j;
      int above = Math.clamp(column - firstRow, 0, into.rows());
      for (int i = 0; i < above; i++) {
        into.set(i, j, get(firstRow + i, column));
      }
      if (above < into.rows()) {
        System.arraycopy(
            lower[column],
            firstRow + above - column,
            into.data(),
            into.index(above, j),
            into.rows() - above);
      }
    }
  }
}
