package dev.tilechol.comm.message;

import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.endpoint.Receiver;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * Hands each message to its channel's receiver. Any thread opens and closes channels; all the rest
 * belongs to the progress thread. Channel 0, of the collectives, stays open to the end.
 */
final class ChannelDispatcher {
  private record Early(int source, ByteBuffer message) {}

  private final ConcurrentNavigableMap<Integer, Receiver> receivers = new ConcurrentSkipListMap<>();
  private volatile int opened;
  private @Nullable JobFailure failure;

  private final Map<Integer, List<Early>> early = new HashMap<>();
  private int adopted;
  private int firstAbandoned = Integer.MAX_VALUE;
  private int abandonedBy;

  /** Returns the new channel's number. */
  synchronized int open(Receiver receiver) {
    if (failure != null) {
      throw failure;
    }
    int channel = opened;
    receivers.put(channel, receiver);
    // Written after the receiver, so a channel below this count with none has been closed.
    opened = channel + 1;
    return channel;
  }

  void close(int channel) {
    receivers.remove(channel);
  }

  /** Gives newly opened channels what came early; returns the number of such channels. */
  int adopt() {
    int before = adopted;
    while (adopted < opened) {
      int channel = adopted++;
      for (Early one : Objects.requireNonNullElse(early.remove(channel), List.<Early>of())) {
        deliver(one.source(), channel, one.message());
      }
    }
    if (firstAbandoned < adopted && receivers.ceilingKey(firstAbandoned) != null) {
      throw JobFailure.leftEarly(abandonedBy);
    }
    return adopted - before;
  }

  /**
   * Delivers a large message, which its receiver may borrow.
   *
   * @param head empty unless the body lies apart from it
   * @param giveBack run when the message has been read
   */
  void deliver(int source, int channel, ByteBuffer head, ByteBuffer body, Runnable giveBack) {
    Receiver receiver = channel < adopted ? receivers.get(channel) : null;
    boolean whole = !head.hasRemaining();
    // The head may lie in a packet of the transport, which a loan would outlast.
    if (receiver != null
        && receiver.borrow(source, whole ? body : FrameCodec.copy(head), body, giveBack)) {
      return;
    }
    if (whole) {
      deliver(source, channel, body);
    } else if (channel >= adopted) {
      keep(source, channel, head, body);
    } else if (receiver != null) {
      receiver.receive(source, head, body);
    }
    giveBack.run();
  }

  void deliver(int source, int channel, ByteBuffer message) {
    if (channel >= adopted) {
      keep(source, channel, ByteBuffer.allocate(0), message);
      return;
    }
    Receiver receiver = receivers.get(channel);
    if (receiver != null) {
      receiver.receive(source, message);
    }
  }

  private void keep(int source, int channel, ByteBuffer head, ByteBuffer body) {
    ByteBuffer copy = ByteBuffer.allocate(head.remaining() + body.remaining());
    copy.order(ByteOrder.LITTLE_ENDIAN).put(head).put(body).flip();
    early.computeIfAbsent(channel, _ -> new ArrayList<>()).add(new Early(source, copy));
  }

  /** The number below which every channel, but that of the collectives, has been closed. */
  int finished() {
    return Objects.requireNonNullElse(receivers.higherKey(0), opened);
  }

  void left(int peer, int finishedThere) {
    if (finishedThere < firstAbandoned) {
      firstAbandoned = finishedThere;
      abandonedBy = peer;
    }
    receivers.headMap(adopted).values().forEach(receiver -> receiver.left(peer));
  }

  void progress() {
    receivers.values().forEach(Receiver::progress);
  }

  boolean isAnyWaiting() {
    for (Receiver receiver : receivers.values()) {
      if (receiver.waiting()) {
        return true;
      }
    }
    return false;
  }

  void fail(JobFailure cause) {
    synchronized (this) {
      failure = cause;
    }
    early.clear();
    for (Map.Entry<Integer, Receiver> open; (open = receivers.pollFirstEntry()) != null; ) {
      try {
        open.getValue().failed(cause);
      } catch (RuntimeException | OutOfMemoryError e) {
        // The other receivers must still hear of it, or their threads would wait for ever.
        if (!e.equals(cause)) {
          cause.addSuppressed(e);
        }
      }
    }
  }
}
