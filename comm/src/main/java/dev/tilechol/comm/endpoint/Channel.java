package dev.tilechol.comm.endpoint;

import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Active messages to the same channel on other ranks. Each arrives once, in no promised order.
 * Every method may be called from any thread, the receiver's included, and none blocks.
 *
 * <p>A message's writer runs on the posting thread before the post returns. It puts exactly {@code
 * length} bytes into a little-endian buffer, and keeps no reference to it. After the job has
 * failed, posts are accepted and dropped.
 */
public interface Channel extends AutoCloseable {
  /**
   * Posts a message unless too much is in flight already.
   *
   * @return false, with the writer not run, if the caller must retry: {@link Receiver#progress} is
   *     called when there may be room again
   */
  boolean tryPost(int destination, int length, Consumer<ByteBuffer> writer);

  /**
   * Posts a message, through a backlog if there is no room. For control messages and replies, whose
   * number the caller bounds.
   */
  void post(int destination, int length, Consumer<ByteBuffer> writer);

  /** Prepares a body for several destinations. The writer runs within the body's posts. */
  MulticastBody multicastBody(int length, Consumer<ByteBuffer> writer);

  /**
   * Prepares a body that the receiver is reading, or has {@linkplain Receiver#borrow borrowed}, to
   * be sent on from where it lies: all of it, with no copy. A loan is given back as usual.
   *
   * @return null if the body is in no direct buffer, if it is relayed already, or if its room
   *     cannot be spared
   */
  @Nullable MulticastBody relay(ByteBuffer body);

  /**
   * The bytes that this rank has posted and the network has yet to finish with; a body in the
   * shared window is not among them. {@link Receiver#progress} is called when they fall.
   */
  long bytesInFlight();

  /** Asks for a call of {@link Receiver#progress} soon. Cheap. */
  void wake();

  /**
   * Says whether this rank has work for some time, until the channel closes. While all ranks do,
   * messages may wait for some milliseconds, and so take a core from the workers less often.
   */
  void allowDelay(boolean allowed);

  /**
   * Closes its multicast bodies too. What was posted is still delivered; what arrives is dropped.
   */
  @Override
  void close();
}
