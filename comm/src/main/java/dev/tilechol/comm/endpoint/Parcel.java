package dev.tilechol.comm.endpoint;

import java.nio.ByteBuffer;
import java.util.function.Consumer;

/**
 * A body that never changes, for any number of ranks. It is written once into the shared window for
 * all the ranks that read it there, and once for each of the others. Safe for many threads.
 */
public interface Parcel extends AutoCloseable {
  int MAX_HEAD_BYTES = 1024;

  /**
   * As {@link Channel#tryPost}, for a message of a head that is the destination's own, and then the
   * body. It arrives at {@link Receiver#receive(int, ByteBuffer, ByteBuffer)} if the body is in the
   * window, and else as one plain message.
   */
  boolean tryPost(int destination, int headLength, Consumer<ByteBuffer> head);

  /** Frees the body's room in the window, once those who were sent it have read it. */
  @Override
  void close();
}
