package dev.tilechol.comm.message;

import dev.tilechol.comm.endpoint.Protocol;
import dev.tilechol.comm.message.Frame.Fragment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Cuts buffered messages that are longer than a packet, and joins them on the progress thread. */
final class Fragmenter {
  private static final int BYTES = Protocol.MAX_BUFFERED_BYTES - FrameCodec.PIECE_HEAD_BYTES;

  private record Key(int source, long message) {}

  private final FrameCodec codec;

  /** Each buffer's position counts the bytes that have come, wherever they belong. */
  private final Map<Key, ByteBuffer> incomplete = new HashMap<>();

  Fragmenter(FrameCodec codec) {
    this.codec = codec;
  }

  /** The number must differ from that of every other message of this rank. */
  static List<Fragment> cut(int channel, long number, byte[] message) {
    List<Fragment> pieces = new ArrayList<>();
    for (int offset = 0; offset < message.length; offset += BYTES) {
      ByteBuffer bytes = ByteBuffer.wrap(message, offset, Math.min(BYTES, message.length - offset));
      pieces.add(new Fragment(channel, number, message.length, offset, bytes));
    }
    return pieces;
  }

  /** Returns the whole message if this piece was the last to be missing. */
  @Nullable ByteBuffer join(int source, Fragment piece) {
    var key = new Key(source, piece.message());
    ByteBuffer whole = incomplete.computeIfAbsent(key, _ -> ByteBuffer.allocate(piece.length()));
    int bytes = piece.bytes().remaining();
    codec.require(
        piece.length() == whole.capacity() && bytes <= whole.remaining(),
        "its pieces do not fit together");
    whole.put(piece.offset(), piece.bytes(), 0, bytes).position(whole.position() + bytes);
    if (whole.hasRemaining()) {
      return null;
    }
    incomplete.remove(key);
    return whole.flip().order(ByteOrder.LITTLE_ENDIAN);
  }
}
