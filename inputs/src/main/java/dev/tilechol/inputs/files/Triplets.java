package dev.tilechol.inputs.files;

import java.util.Arrays;

/** The entries of a coordinate file in the order read, each with its line. Indices start at 0. */
final class Triplets {
  /** What one entry costs at the peak, when it is here, sorted and in the finished matrix. */
  static final int PEAK_BYTES = 48;

  private final int promised;
  private int[] rows = new int[0];
  private int[] columns = new int[0];
  private double[] values = new double[0];
  private long[] lines = new long[0];
  private int count;

  /** Room grows with the entries that arrive, so a false promise costs nothing. */
  Triplets(int promised) {
    this.promised = promised;
  }

  void add(int row, int column, double value, long line) {
    if (count == rows.length) {
      int room = (int) Math.min(promised, Math.max(1024, 2L * count));
      rows = Arrays.copyOf(rows, room);
      columns = Arrays.copyOf(columns, room);
      values = Arrays.copyOf(values, room);
      lines = Arrays.copyOf(lines, room);
    }
    rows[count] = row;
    columns[count] = column;
    values[count] = value;
    lines[count++] = line;
  }

  int count() {
    return count;
  }

  int row(int k) {
    return rows[k];
  }

  int column(int k) {
    return columns[k];
  }

  double value(int k) {
    return values[k];
  }

  long line(int k) {
    return lines[k];
  }

  /** The smaller index of an entry: its column once it is mirrored into the lower triangle. */
  int low(int k) {
    return Math.min(rows[k], columns[k]);
  }

  /** The larger index of an entry. */
  int high(int k) {
    return Math.max(rows[k], columns[k]);
  }

  /** The entries by their smaller index, then their larger one, then the order read. */
  int[] sorted(int size) {
    var order = new int[count];
    Arrays.setAll(order, k -> k);
    return countingSort(countingSort(order, size, false), size, true);
  }

  private int[] countingSort(int[] order, int size, boolean byLow) {
    var starts = new int[size + 1];
    for (int k : order) {
      starts[1 + (byLow ? low(k) : high(k))]++;
    }
    for (int i = 0; i < size; i++) {
      starts[i + 1] += starts[i];
    }
    var sorted = new int[count];
    for (int k : order) {
      sorted[starts[byLow ? low(k) : high(k)]++] = k;
    }
    return sorted;
  }
}
