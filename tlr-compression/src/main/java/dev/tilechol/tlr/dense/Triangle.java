package dev.tilechol.tlr.dense;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The lower triangle of a diagonal tile: first of the symmetric matrix, then of its factor L. It is
 * stored as block columns that start on the diagonal, which takes little more than half a square.
 * Until {@link #factor} has run, the entries stored above the diagonal mean nothing; then they are
 * 0.
 */
public final class Triangle {
  /** The width of a block column. */
  public static final int WIDTH = 128;

  private final int size;
  private final Matrix[] blocks;

  private Triangle(int size, Matrix[] blocks) {
    this.size = size;
    this.blocks = blocks;
  }

  public static Triangle zeros(int size) {
    Matrix[] blocks = new Matrix[Math.ceilDiv(size, WIDTH)];
    for (int p = 0; p < blocks.length; p++) {
      blocks[p] = Matrix.zeros(size - p * WIDTH, Math.min(WIDTH, size - p * WIDTH));
    }
    return new Triangle(size, blocks);
  }

  /** Takes block columns, from the left, until they make up a triangle. */
  public static Triangle of(Supplier<Matrix> columns) {
    Matrix first = columns.get();
    Matrix[] blocks = new Matrix[Math.ceilDiv(first.rows(), WIDTH)];
    Arrays.setAll(blocks, p -> p == 0 ? first : columns.get());
    return new Triangle(first.rows(), blocks);
  }

  public int size() {
    return size;
  }

  public int blockCount() {
    return blocks.length;
  }

  /** Block column p: the rows and up to {@link #WIDTH} columns from p times that width on. */
  public Matrix block(int p) {
    return blocks[p];
  }

  /** The square at the top of block column p. */
  Matrix top(int p) {
    return blocks[p].rowRange(0, blocks[p].columns());
  }

  /** The rest of block column p. */
  Matrix below(int p) {
    Matrix block = blocks[p];
    return block.rowRange(block.columns(), block.rows() - block.columns());
  }

  /** Entry (i, j); zero above the diagonal. */
  public double get(int i, int j) {
    return i < j ? 0 : blocks[j / WIDTH].get(i - j / WIDTH * WIDTH, j % WIDTH);
  }

  /** Replaces A by L; or returns the first row whose pivot is not positive, and spoils A. */
  public OptionalInt factor(Workspace work) {
    return factor(work, _ -> {});
  }

  /** As {@link #factor(Workspace)}, and tells of each block column once it is final. */
  public OptionalInt factor(Workspace work, Consumer<Matrix> finished) {
    return Potrf.factor(this, work, finished);
  }

  /** The logarithm of the determinant of L Lᵀ. */
  public double logDeterminant() {
    double sum = 0;
    for (int i = 0; i < size; i++) {
      sum += StrictMath.log(get(i, i));
    }
    return 2 * sum;
  }

  /** Y += L X. */
  public void multiplyAdd(Matrix x, Matrix y, Workspace work) {
    for (int p = 0; p < blocks.length; p++) {
      Matrix block = blocks[p];
      Gemm.add(
          1,
          block,
          x.rowRange(p * WIDTH, block.columns()),
          y.rowRange(p * WIDTH, block.rows()),
          work);
    }
  }

  /** Y += Lᵀ X. */
  public void transposedMultiplyAdd(Matrix x, Matrix y, Workspace work) {
    for (int p = 0; p < blocks.length; p++) {
      Matrix block = blocks[p];
      Gemm.addInner(
          1,
          block,
          x.rowRange(p * WIDTH, block.rows()),
          y.rowRange(p * WIDTH, block.columns()),
          work);
    }
  }

  /** About how many entries a triangle of this size stores for each row. */
  public static double width(int size) {
    return Math.min(size, (size + WIDTH) / 2.0);
  }

  /** The number of bytes that {@link #write} puts. */
  public long byteSize() {
    long bytes = Integer.BYTES;
    for (Matrix block : blocks) {
      bytes += block.byteSize();
    }
    return bytes;
  }

  /** Puts the size, then the block columns. Stored factors hold this form, so it cannot change. */
  public void write(ByteBuffer out) {
    out.putInt(size);
    for (Matrix block : blocks) {
      block.write(out);
    }
  }

  /**
   * Reads what {@link #write} put.
   *
   * @throws IllegalArgumentException if the buffer cannot hold what it claims to
   */
  public static Triangle read(ByteBuffer in) {
    int size = in.remaining() < Integer.BYTES ? 0 : in.getInt();
    if (size < 1 || size > in.remaining()) {
      throw new IllegalArgumentException("the bytes do not hold a triangle of size " + size);
    }
    Matrix[] blocks = new Matrix[Math.ceilDiv(size, WIDTH)];
    for (int p = 0; p < blocks.length; p++) {
      blocks[p] =
          Matrix.read(in, size - p * WIDTH, Math.min(WIDTH, size - p * WIDTH), Matrix::zeros);
    }
    return new Triangle(size, blocks);
  }
}
