package dev.tilechol.tlr.dense;

import dev.tilechol.tlr.simd.BlockKernels;
import dev.tilechol.tlr.simd.Simd;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;

/** A column-major view of doubles. Views of one array share their entries. */
public final class Matrix {
  /** With objects aligned to 64 bytes, an array's entry at this index starts a cache line. */
  static final int ALIGNED_START = 6;

  private final double[] data;
  private final int offset;
  private final int rows;
  private final int columns;
  private final int stride;

  /** Makes a matrix with any entries. */
  @FunctionalInterface
  public interface Maker {
    Matrix make(int rows, int columns);
  }

  Matrix(double[] data, int offset, int rows, int columns, int stride) {
    this.data = data;
    this.offset = offset;
    this.rows = rows;
    this.columns = columns;
    this.stride = stride;
  }

  public static Matrix zeros(int rows, int columns) {
    int stride = strideFor(rows);
    int length = Math.toIntExact(ALIGNED_START + (long) stride * columns);
    return new Matrix(new double[length], ALIGNED_START, rows, columns, stride);
  }

  /** A view of an array that holds the columns one after another. */
  public static Matrix wrap(double[] data, int rows, int columns) {
    Objects.checkFromIndexSize(0, (long) rows * columns, data.length);
    return new Matrix(data, 0, rows, columns, rows);
  }

  /** The rows that a block takes with its padding. */
  public static int paddedRows(int rows) {
    return (rows + BlockKernels.PADDING - 1) & -BlockKernels.PADDING;
  }

  /** The length of an array that holds padded blocks of so many doubles together. */
  public static int paddedLength(int doubles) {
    return ALIGNED_START + doubles;
  }

  /** A padded block, which follows others of {@code before} doubles in its array. */
  public static Matrix padded(double[] data, int before, int rows, int columns) {
    return new Matrix(data, ALIGNED_START + before, rows, columns, paddedRows(rows));
  }

  /** A padded block of zeros. */
  public static Matrix padded(int rows, int columns) {
    int length = paddedLength(Math.multiplyExact(paddedRows(rows), columns));
    return padded(new double[length], 0, rows, columns);
  }

  /** Whole cache lines, and an odd number of them, so that a row spreads over the cache's sets. */
  static int strideFor(int rows) {
    return rows <= 8 ? 8 : (Math.ceilDiv(rows, 8) | 1) * 8;
  }

  public int rows() {
    return rows;
  }

  public int columns() {
    return columns;
  }

  /** The backing array, for kernels; see {@link #index}. */
  public double[] data() {
    return data;
  }

  /** The distance in {@link #data} from one column to the next. */
  public int stride() {
    return stride;
  }

  /** Where entry (i, j) lies in {@link #data}. */
  public int index(int i, int j) {
    return offset + i + j * stride;
  }

  public double get(int i, int j) {
    return data[index(Objects.checkIndex(i, rows), Objects.checkIndex(j, columns))];
  }

  public void set(int i, int j, double value) {
    data[index(Objects.checkIndex(i, rows), Objects.checkIndex(j, columns))] = value;
  }

  public Matrix block(int firstRow, int firstColumn, int rowCount, int columnCount) {
    Objects.checkFromIndexSize(firstRow, rowCount, rows);
    Objects.checkFromIndexSize(firstColumn, columnCount, columns);
    return new Matrix(data, index(firstRow, firstColumn), rowCount, columnCount, stride);
  }

  public Matrix rowRange(int first, int count) {
    return block(first, 0, count, columns);
  }

  public Matrix columnRange(int first, int count) {
    return block(0, first, rows, count);
  }

  public Matrix column(int j) {
    return columnRange(j, 1);
  }

  /** A copy with storage of its own. */
  public Matrix copy() {
    return zeros(rows, columns).assign(this);
  }

  /** Takes the entries of a matrix of the same shape, and returns this. */
  public Matrix assign(Matrix source) {
    requireShape(source.rows, source.columns);
    for (int j = 0; j < columns; j++) {
      System.arraycopy(source.data, source.index(0, j), data, index(0, j), rows);
    }
    return this;
  }

  /** Takes the entries of the transpose of {@code source}, and returns this. */
  public Matrix assignTransposed(Matrix source) {
    requireShape(source.columns, source.rows);
    // Strips of a cache line's width use each line of the source whole.
    for (int strip = 0; strip < columns; strip += 8) {
      int width = Math.min(8, columns - strip);
      for (int i = 0; i < rows; i++) {
        int from = source.index(strip, i);
        int to = index(i, strip);
        for (int j = 0; j < width; j++) {
          data[to + j * stride] = source.data[from + j];
        }
      }
    }
    return this;
  }

  /** Sets every entry to zero, and returns this. */
  public Matrix clear() {
    for (int j = 0; j < columns; j++) {
      Arrays.fill(data, index(0, j), index(rows, j), 0);
    }
    return this;
  }

  public void scale(double factor) {
    for (int j = 0; j < columns; j++) {
      int end = index(rows, j);
      for (int i = index(0, j); i < end; i++) {
        data[i] *= factor;
      }
    }
  }

  /** this += alpha x. */
  public void add(double alpha, Matrix x) {
    requireShape(x.rows, x.columns);
    for (int j = 0; j < columns; j++) {
      Simd.KERNELS.addScaled(rows, alpha, x.data, x.index(0, j), data, index(0, j));
    }
  }

  /** The square of the Frobenius norm. */
  public double squaredNorm() {
    double sum = 0;
    for (int j = 0; j < columns; j++) {
      sum += squaredNorm(j);
    }
    return sum;
  }

  /** The squared norm of column j. */
  public double squaredNorm(int j) {
    int at = index(0, Objects.checkIndex(j, columns));
    return Simd.KERNELS.dot(rows, data, at, data, at);
  }

  /** The first row that holds the entry of greatest magnitude in column j. */
  public int largestInColumn(int j) {
    int at = index(0, Objects.checkIndex(j, columns));
    int best = 0;
    double largest = -1;
    for (int i = 0; i < rows; i++) {
      double magnitude = Math.abs(data[at + i]);
      if (magnitude > largest) {
        largest = magnitude;
        best = i;
      }
    }
    return best;
  }

  /** The bytes of the entries alone. */
  public long byteSize() {
    return (long) Double.BYTES * rows * columns;
  }

  /** Puts the entries, column by column. */
  public void write(ByteBuffer out) {
    var doubles = out.asDoubleBuffer();
    for (int j = 0; j < columns; j++) {
      doubles.put(data, index(0, j), rows);
    }
    out.position(out.position() + (int) byteSize());
  }

  /**
   * Reads what {@link #write} put.
   *
   * @throws IllegalArgumentException before allocating, if the buffer cannot hold that shape
   */
  public static Matrix read(ByteBuffer in, int rows, int columns, Maker maker) {
    if (rows < 1 || columns < 0 || (long) rows * columns > in.remaining() / Double.BYTES) {
      throw new IllegalArgumentException(
          in.remaining() + " bytes cannot hold a matrix of " + rows + " by " + columns);
    }
    Matrix result = maker.make(rows, columns);
    var doubles = in.asDoubleBuffer();
    for (int j = 0; j < columns; j++) {
      doubles.get(result.data, result.index(0, j), rows);
    }
    in.position(in.position() + (int) result.byteSize());
    return result;
  }

  void requireShape(int expectedRows, int expectedColumns) {
    if (rows != expectedRows || columns != expectedColumns) {
      throw new IllegalArgumentException(
          "a matrix of "
              + rows
              + " by "
              + columns
              + " where one of "
              + expectedRows
              + " by "
              + expectedColumns
              + " is needed");
    }
  }
}
