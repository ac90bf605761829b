package dev.tilechol.dag.virtual;

import dev.tilechol.comm.endpoint.MulticastBody;
import dev.tilechol.comm.endpoint.Protocol;
import dev.tilechol.dag.remote.Segment;
import java.util.IdentityHashMap;

/** The segments whose bytes a rank keeps in direct buffers, within the message layer's limits. */
final class VirtualBuffers {
  /**
   * What it takes to send one copy of a segment.
   *
   * @param encodes whether its bytes have to be written
   * @param readyNanos when they are all there, if another copy's sender has written them
   * @param left to be run when the copy has left
   */
  record Source(boolean encodes, long readyNanos, Runnable left) {
    static final Source FRESH = new Source(true, 0, () -> {});
  }

  private static final class Room {
    long keptBytes;
  }

  private record Kept(Room room, int bytes, long readyNanos) {}

  private final IdentityHashMap<Segment, Kept> kept = new IdentityHashMap<>();
  private final Room incoming = new Room();
  private final Room outgoing = new Room();

  /** A segment of so many bytes has come, and will be passed on. */
  void relay(Segment segment, int bytes) {
    keep(incoming, segment, bytes, 0);
  }

  /**
   * Starts a copy of a segment.
   *
   * @param encodedNanos when its bytes would be there, if they had to be written now
   */
  Source send(Segment segment, int bytes, boolean lastCopy, long encodedNanos) {
    boolean encodes = !kept.containsKey(segment);
    if (encodes) {
      keep(outgoing, segment, bytes, encodedNanos);
    }
    Kept body = lastCopy ? kept.remove(segment) : kept.get(segment);
    if (body == null) {
      return Source.FRESH;
    }
    int freed = lastCopy ? body.bytes : 0;
    return new Source(encodes, body.readyNanos, () -> body.room.keptBytes -= freed);
  }

  private void keep(Room room, Segment segment, int bytes, long readyNanos) {
    if (Protocol.of(bytes) == Protocol.DIRECT
        && room.keptBytes + bytes <= MulticastBody.MOST_KEPT_BYTES) {
      room.keptBytes += bytes;
      kept.put(segment, new Kept(room, bytes, readyNanos));
    }
  }
}
