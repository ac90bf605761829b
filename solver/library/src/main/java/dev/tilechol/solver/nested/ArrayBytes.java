package dev.tilechol.solver.nested;

import dev.tilechol.solver.storage.FileFormat;
import dev.tilechol.tlr.dense.Matrix;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/**
 * Arrays and padded blocks as bytes, each with its size. Readers trust no size beyond the buffer.
 */
final class ArrayBytes {
  private ArrayBytes() {}

  static long size(int[] values) {
    return Integer.BYTES * (1L + values.length);
  }

  static void put(ByteBuffer out, int[] values) {
    out.putInt(values.length).asIntBuffer().put(values);
    out.position(out.position() + Integer.BYTES * values.length);
  }

  static int[] ints(ByteBuffer in) {
    int[] values = new int[length(in, Integer.BYTES)];
    in.asIntBuffer().get(values);
    in.position(in.position() + Integer.BYTES * values.length);
    return values;
  }

  static long size(double[] values) {
    return Integer.BYTES + (long) Double.BYTES * values.length;
  }

  static void put(ByteBuffer out, double[] values) {
    out.putInt(values.length).asDoubleBuffer().put(values);
    out.position(out.position() + Double.BYTES * values.length);
  }

  static double[] doubles(ByteBuffer in) {
    double[] values = new double[length(in, Double.BYTES)];
    in.asDoubleBuffer().get(values);
    in.position(in.position() + Double.BYTES * values.length);
    return values;
  }

  /** A message of a key, some indices and a block. */
  static byte[] message(int key, int[] indices, Matrix block) {
    return FileFormat.encode(
        3L * Integer.BYTES + size(indices) + block.byteSize(),
        out -> {
          put(out.putInt(key), indices);
          block.write(out.putInt(block.rows()).putInt(block.columns()));
        });
  }

  /** Takes a {@link #message} apart. */
  static Consumer<byte[]> receiver(BlockReceiver receiver) {
    return bytes -> {
      ByteBuffer in = FileFormat.wrap(bytes);
      receiver.accept(
          in.getInt(), ints(in), Matrix.read(in, in.getInt(), in.getInt(), Matrix::padded));
    };
  }

  private static int length(ByteBuffer in, int bytesEach) {
    int length = in.getInt();
    if (length < 0 || length > in.remaining() / bytesEach) {
      throw new IllegalArgumentException(
          in.remaining() + " bytes cannot hold " + length + " numbers");
    }
    return length;
  }

  @FunctionalInterface
  interface BlockReceiver {
    void accept(int key, int[] indices, Matrix block);
  }
}
