package dev.tilechol.comm.endpoint;

import java.nio.ByteBuffer;
import java.util.function.Consumer;

/**
 * A body that never changes, for any number of ranks. A large one is written once into the shared
 * window for all the ranks that read it there, and, if its heads have at most 52 bytes, once into a
 * direct buffer for all the others. Safe for many threads.
 */
public interface MulticastBody extends AutoCloseable {
  int MAX_HEAD_BYTES = 1024;

  /**
   * A rank keeps so much of the bodies that it has written, and as much again of those that it
   * {@linkplain Channel#relay relays}. Any other is written for each destination.
   */
  long MOST_KEPT_BYTES = 32L << 20;

  /**
   * As {@link Channel#tryPost}, for a message of a head that is the destination's own, and then the
   * body. It arrives in two parts, at {@link Receiver#receive(int, ByteBuffer, ByteBuffer)}, or as
   * one plain message. The head's writer may run even if the post is refused.
   */
  boolean tryPost(int destination, int headLength, Consumer<ByteBuffer> head);

  /** Frees the body's room, once those who were sent it have it. Later posts are dropped. */
  @Override
  void close();
}
