package dev.tilechol.dag.graph;

import java.nio.ByteBuffer;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Turns values into bytes and back. Buffers are little-endian. Safe for many threads. */
public interface Codec<V> {
  /** Exactly the number of bytes that {@link #write} puts. */
  long byteSize(V value);

  void write(V value, ByteBuffer out);

  /** Reads one value, which must keep no reference to the buffer. */
  V read(ByteBuffer in);

  /**
   * Takes back a value from {@link #read} after its last use. Where a codec reuses such values, no
   * task may keep one that came from another rank.
   */
  default void recycle(V value) {}

  /** The codec with the three given methods, which reuses nothing. */
  static <V> Codec<V> of(
      ToLongFunction<V> size, BiConsumer<V, ByteBuffer> writer, Function<ByteBuffer, V> reader) {
    return of(size, writer, reader, _ -> {});
  }

  /** The codec with the four given methods. */
  static <V> Codec<V> of(
      ToLongFunction<V> size,
      BiConsumer<V, ByteBuffer> writer,
      Function<ByteBuffer, V> reader,
      Consumer<V> recycler) {
    return new Codec<>() {
      @Override
      public long byteSize(V value) {
        return size.applyAsLong(value);
      }

      @Override
      public void write(V value, ByteBuffer out) {
        writer.accept(value, out);
      }

      @Override
      public V read(ByteBuffer in) {
        return reader.apply(in);
      }

      @Override
      public void recycle(V value) {
        recycler.accept(value);
      }
    };
  }
}
