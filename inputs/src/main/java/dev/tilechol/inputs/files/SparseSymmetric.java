package dev.tilechol.inputs.files;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.inputs.matrix.Entries;
import dev.tilechol.tlr.dense.Matrix;
import java.util.Arrays;

/** A symmetric matrix held as the nonzeros of its lower triangle, in compressed columns. */
final class SparseSymmetric implements SymmetricMatrix, Entries {
  private final int[] starts;
  private final int[] rows;
  private final double[] values;

  private SparseSymmetric(int[] starts, int[] rows, double[] values) {
    this.starts = starts;
    this.rows = rows;
    this.values = values;
  }

  /**
   * Adds up repeated entries. Where an entry and its mirror image are both given they must agree;
   * one stands for both only if the file is declared symmetric.
   */
  static SparseSymmetric of(int size, Triplets entries, boolean declared, Symmetry symmetry) {
    var diagonal = new double[size];
    for (int k = 0; k < entries.count(); k++) {
      diagonal[entries.row(k)] += entries.row(k) == entries.column(k) ? entries.value(k) : 0;
    }
    int[] order = entries.sorted(size);
    var starts = new int[size + 1];
    var rows = new int[order.length];
    var values = new double[order.length];
    int count = 0;
    for (int at = 0; at < order.length; ) {
      int i = entries.high(order[at]);
      int j = entries.low(order[at]);
      double below = 0;
      double above = 0;
      long line = 0;
      for (;
          at < order.length && entries.high(order[at]) == i && entries.low(order[at]) == j;
          at++) {
        int k = order[at];
        below += entries.row(k) == i ? entries.value(k) : 0;
        above += entries.row(k) == i ? 0 : entries.value(k);
        line = entries.line(k);
      }
      boolean single = i == j || (declared && (below == 0 || above == 0));
      if (!single && !symmetry.agree(below, above, diagonal[i], diagonal[j])) {
        throw symmetry.refusal(line, i, j, below, above);
      }
      double value = single ? below + above : Symmetry.mean(below, above);
      if (!Double.isFinite(value)) {
        throw BadInputException.atLine(
            symmetry.file(), line, "repeated entries add up to infinity");
      }
      if (value != 0) {
        starts[j + 1]++;
        rows[count] = i;
        values[count++] = value;
      }
    }
    for (int j = 0; j < size; j++) {
      starts[j + 1] += starts[j];
    }
    return new SparseSymmetric(starts, Arrays.copyOf(rows, count), Arrays.copyOf(values, count));
  }

  @Override
  public int size() {
    return starts.length - 1;
  }

  @Override
  public double get(int row, int column) {
    int j = Math.min(row, column);
    int at = Arrays.binarySearch(rows, starts[j], starts[j + 1], Math.max(row, column));
    return at < 0 ? 0 : values[at];
  }

  @Override
  public void fill(int firstRow, int firstColumn, Matrix into) {
    into.clear();
    for (int j = 0; j < into.columns(); j++) {
      int end = search(firstColumn + j, firstRow + into.rows());
      for (int at = search(firstColumn + j, firstRow); at < end; at++) {
        into.set(rows[at] - firstRow, j, values[at]);
      }
    }
    // What lies above the diagonal is stored in the column that mirrors its row.
    for (int i = 0; i < into.rows(); i++) {
      int end = search(firstRow + i, firstColumn + into.columns());
      for (int at = search(firstRow + i, firstColumn); at < end; at++) {
        into.set(i, rows[at] - firstColumn, values[at]);
      }
    }
  }

  @Override
  public boolean isZero(int firstRow, int firstColumn, int rowCount, int columnCount) {
    return storesNothing(firstRow, rowCount, firstColumn, columnCount)
        && storesNothing(firstColumn, columnCount, firstRow, rowCount);
  }

  private boolean storesNothing(int top, int height, int left, int width) {
    for (int j = left; j < Math.min(left + width, top + height); j++) {
      int at = search(j, top);
      if (at < starts[j + 1] && rows[at] < top + height) {
        return false;
      }
    }
    return true;
  }

  /** The position of a column's first entry at or below a row. */
  private int search(int column, int row) {
    int at = Arrays.binarySearch(rows, starts[column], starts[column + 1], row);
    return at < 0 ? -at - 1 : at;
  }
}
