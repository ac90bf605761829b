package dev.tilechol.comm.endpoint;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The handler of a channel. Its methods run one at a time on the rank's progress thread, and must
 * not block. One that throws ends the job.
 */
public interface Receiver {
  /** The little-endian message lies between position and limit, until this call returns. */
  void receive(int source, ByteBuffer message);

  /**
   * Takes the message of a {@link MulticastBody} whose body lies apart from its head. Override it
   * to read the body where it lies.
   */
  default void receive(int source, ByteBuffer head, ByteBuffer body) {
    ByteBuffer whole = ByteBuffer.allocate(head.remaining() + body.remaining());
    receive(source, whole.order(ByteOrder.LITTLE_ENDIAN).put(head).put(body).flip());
  }

  /**
   * Offers a message that lies in a direct buffer or in the shared window, to be read later on any
   * thread. One that is refused is received as usual. Other messages may wait for the room that it
   * takes, so a borrower must not wait for them.
   *
   * @param body the same buffer as the head, if the message is in one piece
   * @param giveBack to be run once, after the last read and before the channel is closed
   * @return whether the message is borrowed, and so counts as received
   */
  default boolean borrow(int source, ByteBuffer head, ByteBuffer body, Runnable giveBack) {
    return false;
  }

  /** The job has failed, here or elsewhere. Nothing else is called afterwards. */
  void failed(JobFailure failure);

  /** A peer has closed its job, and everything that it sent has been received. */
  default void left(int peer) {}

  /** Called after arrivals, completed sends and {@link Channel#wake}: the place to retry posts. */
  default void progress() {}

  /** Whether a core stands idle until a message comes. The network is then polled more often. */
  default boolean waiting() {
    return false;
  }
}
