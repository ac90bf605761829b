package dev.tilechol.comm.message;

import dev.tilechol.comm.message.Frame.ClearToSend;
import dev.tilechol.comm.message.Frame.RequestToSend;
import dev.tilechol.comm.transport.PacketTransport;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The receiving half of the direct protocol. Offers wait their turn for a buffer, so a sender can
 * never fill this rank's memory. Progress thread only, except where a method says otherwise.
 */
final class DirectReceiver {
  /** A direct message: the head that came with its offer, and a view of its body's buffer. */
  record Incoming(int source, int channel, ByteBuffer head, ByteBuffer body, DirectBuffer buffer) {}

  private record Waiting(int source, RequestToSend offer) {}

  private final PacketTransport transport;
  private final FrameCodec codec;
  private final SendQueues sendQueues;
  private final SlabPool buffers;
  private final Queue<Waiting> waiting = new ArrayDeque<>();
  private final BitSet bufferIds = new BitSet();
  private final Map<Integer, Incoming> byBufferId = new HashMap<>();

  /** The messages that are being read, by the views of their bodies. */
  private final IdentityHashMap<ByteBuffer, DirectBuffer> lent = new IdentityHashMap<>();

  DirectReceiver(
      PacketTransport transport, FrameCodec codec, SendQueues sendQueues, FlowLimits limits) {
    this.transport = transport;
    this.codec = codec;
    this.sendQueues = sendQueues;
    buffers = new SlabPool(transport, limits.directBytes());
  }

  void offered(int source, RequestToSend offer) {
    waiting.add(new Waiting(source, offer));
  }

  /** Accepts the offers that there is room for; returns how many. */
  int advance() {
    int accepted = 0;
    while (!waiting.isEmpty() && byBufferId.size() < PacketTransport.MAX_EXPOSED_BUFFERS) {
      RequestToSend offer = waiting.element().offer();
      MemorySegment buffer = buffers.tryTake(offer.length());
      if (buffer == null) {
        break;
      }
      int source = waiting.remove().source();
      int bufferId = bufferIds.nextClearBit(0);
      bufferIds.set(bufferId);
      var body = new DirectBuffer(buffers, buffer);
      byBufferId.put(
          bufferId,
          new Incoming(source, offer.channel(), offer.head(), FrameCodec.view(buffer), body));
      sendQueues.control(
          source, new ClearToSend(offer.transfer(), transport.expose(source, bufferId, buffer)));
      accepted++;
    }
    return accepted;
  }

  /** Takes the message that has been written; its buffer is the caller's until {@link #release}. */
  Incoming written(int bufferId) {
    Incoming message = byBufferId.remove(bufferId);
    if (message == null) {
      throw codec.malformed("it fills a buffer that was not exposed");
    }
    bufferIds.clear(bufferId);
    synchronized (lent) {
      lent.put(message.body(), message.buffer());
    }
    return message;
  }

  /** Any thread. The buffer of a body that is being read, if it is one, and can be kept. */
  @Nullable DirectBuffer tryKeep(ByteBuffer body) {
    synchronized (lent) {
      DirectBuffer buffer = lent.get(body);
      return buffer != null && buffer.tryKeep() ? buffer : null;
    }
  }

  /** Any thread. */
  void release(Incoming message) {
    synchronized (lent) {
      lent.remove(message.body());
    }
    message.buffer().release();
  }

  boolean isReceiving() {
    return !byBufferId.isEmpty();
  }

  void free() {
    buffers.free();
  }
}
