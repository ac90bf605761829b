package dev.tilechol.tlr.block;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.simd.Simd;
import java.nio.ByteBuffer;

/** A finished block as it is kept: without padding, and as floats where those will do. */
public sealed interface CompactBlock {
  int rows();

  int columns();

  /** Some of the columns, as a right operand: they have no padding. */
  Matrix columnRange(int first, int count, Workspace work);

  long byteSize();

  /** Puts the entries, column by column. */
  void write(ByteBuffer out);

  static CompactBlock of(Matrix a, boolean floats) {
    int rows = a.rows();
    int length = Math.multiplyExact(rows, a.columns());
    if (!floats) {
      return new Doubles(Matrix.wrap(new double[length], rows, a.columns()).assign(a));
    }
    float[] values = new float[length];
    Simd.BLOCKS.narrow(rows, a.columns(), a.data(), a.index(0, 0), a.stride(), values);
    return new Floats(rows, a.columns(), values);
  }

  /** Reads what {@link #write} put, from a buffer that holds it. */
  static CompactBlock read(ByteBuffer in, int rows, int columns, boolean floats) {
    int length = Math.multiplyExact(rows, columns);
    if (length < 0 || length > in.remaining() / (floats ? Float.BYTES : Double.BYTES)) {
      throw new IllegalArgumentException(
          in.remaining() + " bytes cannot hold " + length + " numbers");
    }
    CompactBlock block;
    if (floats) {
      float[] values = new float[length];
      in.asFloatBuffer().get(values);
      block = new Floats(rows, columns, values);
    } else {
      double[] values = new double[length];
      in.asDoubleBuffer().get(values);
      block = new Doubles(Matrix.wrap(values, rows, columns));
    }
    in.position(in.position() + (int) block.byteSize());
    return block;
  }

  /** Exact entries. */
  record Doubles(Matrix values) implements CompactBlock {
    @Override
    public int rows() {
      return values.rows();
    }

    @Override
    public int columns() {
      return values.columns();
    }

    @Override
    public Matrix columnRange(int first, int count, Workspace work) {
      return values.columnRange(first, count);
    }

    @Override
    public long byteSize() {
      return values.byteSize();
    }

    @Override
    public void write(ByteBuffer out) {
      values.write(out);
    }
  }

  /** Rounded entries. */
  @SuppressWarnings("ArrayRecordComponent") // A carrier that is neither compared nor changed.
  record Floats(int rows, int columns, float[] values) implements CompactBlock {
    @Override
    public Matrix columnRange(int first, int count, Workspace work) {
      Matrix part = work.take(rows, count, rows);
      Simd.BLOCKS.widen(rows * count, values, rows * first, part.data(), part.index(0, 0));
      return part;
    }

    @Override
    public long byteSize() {
      return (long) Float.BYTES * values.length;
    }

    @Override
    public void write(ByteBuffer out) {
      out.asFloatBuffer().put(values);
      out.position(out.position() + (int) byteSize());
    }
  }
}
