package dev.tilechol.comm.message;

import dev.tilechol.comm.transport.RemoteBuffer;
import java.nio.ByteBuffer;

/** What one rank's message layer says to another's. */
sealed interface Frame {
  /** A whole immediate or buffered message. */
  record Data(int channel, ByteBuffer payload) implements Frame {}

  /** The bytes at an offset in a buffered message of the given number and length. */
  record Fragment(int channel, long message, int length, int offset, ByteBuffer bytes)
      implements Frame {}

  /** A message whose body lies in the sender's part of the shared window, after any head. */
  record Shared(int channel, long offset, int length, ByteBuffer head) implements Frame {}

  /** Asks for a buffer for the body of a direct message, and brings any head. */
  record RequestToSend(int channel, long transfer, int length, ByteBuffer head) implements Frame {}

  /** Names the buffer for an offered message. */
  record ClearToSend(long transfer, RemoteBuffer target) implements Frame {}

  record Heartbeat() implements Frame {}

  /**
   * The sender is closing.
   *
   * @param finishedChannels it saw every channel below this number through
   * @param messages how many messages it sent to this rank in all
   */
  record Goodbye(int finishedChannels, long messages) implements Frame {}

  /** Answers a goodbye. The sender sent this rank so many frames, this last one included. */
  record Last(long frames) implements Frame {}

  record Abort(int failedRank, int exitCode, String message) implements Frame {}
}
