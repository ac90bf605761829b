package dev.tilechol.dag.graph;

import java.nio.ByteBuffer;

/** Turns a flow's values into bytes and back. Buffers are little-endian. */
public interface Codec<V> {
  /** Exactly the number of bytes that {@link #write} puts. */
  long byteSize(V value);

  void write(V value, ByteBuffer out);

  /** Reads one value, which must keep no reference to the buffer. */
  V read(ByteBuffer in);
}
