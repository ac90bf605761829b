package dev.tilechol.comm.message;

import static dev.tilechol.comm.transport.PacketTransport.HEADER_BYTES;

import dev.tilechol.comm.endpoint.Protocol;
import dev.tilechol.comm.endpoint.Traffic;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.comm.message.Frame.ClearToSend;
import dev.tilechol.comm.message.Frame.RequestToSend;
import dev.tilechol.comm.message.Frame.Shared;
import dev.tilechol.comm.message.WindowBuffers.Staged;
import dev.tilechol.comm.transport.PacketTransport;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jctools.queues.varhandle.MpscUnboundedVarHandleArrayQueue;
import org.jspecify.annotations.Nullable;

/**
 * The sending half of the three protocols. Any thread serializes a message and posts it; all the
 * rest belongs to the progress thread.
 */
final class MessageSender {
  /** A message on its way out. */
  private sealed interface Posted {
    int destination();

    int length();
  }

  /**
   * An immediate or buffered message.
   *
   * @param memory a packet if it is native, else a frame on the heap
   */
  private record Framed(int destination, int length, MemorySegment memory, boolean immediate)
      implements Posted {
    MemorySegment frame() {
      return memory.asSlice(0, HEADER_BYTES + (long) length);
    }
  }

  private record Direct(int destination, int channel, MemorySegment head, DirectBuffer body)
      implements Posted {
    @Override
    public int length() {
      return (int) (head.byteSize() + body.memory().byteSize());
    }
  }

  private final FrameCodec codec;
  private final SendQueues sendQueues;
  private final int maxUnfinished;
  private final PacketPool packets;
  private final SlabPool buffers;
  private final WindowBuffers window;
  private volatile Tuning tuning = Tuning.DEFAULT;

  private final Queue<Posted> commands = new MpscUnboundedVarHandleArrayQueue<>(256);
  private final AtomicInteger unfinished = new AtomicInteger();
  private final AtomicLong bytesInFlight = new AtomicLong();
  private final AtomicLong cutMessages = new AtomicLong();
  private final TrafficCounter counter = new TrafficCounter();

  private final Queue<Framed> backlog = new ArrayDeque<>();
  private final Map<Long, Direct> offered = new HashMap<>();
  private final long[] messagesTo;
  private long transfers;
  private int writing;

  MessageSender(
      PacketTransport transport,
      FrameCodec codec,
      SendQueues sendQueues,
      WindowBuffers window,
      FlowLimits limits) {
    this.window = window;
    this.codec = codec;
    this.sendQueues = sendQueues;
    maxUnfinished = limits.messages();
    packets = new PacketPool(transport, limits.packets());
    buffers = new SlabPool(transport, limits.directBytes());
    messagesTo = new long[transport.size()];
  }

  /** Any thread. Returns false only if the post may be refused and there is no room. */
  boolean post(
      int destination, int channel, int length, Consumer<ByteBuffer> writer, boolean mayRefuse) {
    if (mayRefuse && isFull()) {
      return false;
    }
    Staged staged = tryStage(destination, length, writer);
    if (staged == null) {
      return postWhole(destination, channel, length, writer, mayRefuse);
    }
    postShared(destination, channel, MemorySegment.NULL, staged);
    staged.retire();
    return true;
  }

  /** Any thread. Returns null unless the body is large, and fits a window that the rank reads. */
  @Nullable Staged tryStage(int destination, int length, Consumer<ByteBuffer> writer) {
    return length > tuning.maxBufferedBytes() && sharesWindowWith(destination)
        ? window.tryStage(length, writer)
        : null;
  }

  /** Any thread. Tells the destination where a body lies. */
  void postShared(int destination, int channel, MemorySegment head, Staged body) {
    body.posted();
    counter.shared(head.byteSize(), body.length());
    enqueue(destination, new Shared(channel, body.offset(), body.length(), FrameCodec.view(head)));
  }

  /** Any thread. As {@link #post}, but never through the window. */
  boolean postWhole(
      int destination, int channel, int length, Consumer<ByteBuffer> writer, boolean mayRefuse) {
    Protocol protocol = tuning.protocolFor(length);
    if (protocol == Protocol.BUFFERED && length > Protocol.MAX_BUFFERED_BYTES) {
      byte[] whole = new byte[length];
      FrameCodec.fill(MemorySegment.ofArray(whole), writer);
      for (Frame piece : Fragmenter.cut(channel, cutMessages.incrementAndGet(), whole)) {
        enqueue(destination, piece);
      }
      counter.sent(protocol, length);
      return true;
    }
    if (protocol == Protocol.DIRECT) {
      DirectBuffer body =
          mayRefuse ? tryTakeBuffer(length) : new DirectBuffer(buffers, buffers.take(length));
      if (body != null) {
        postDirect(
            destination, channel, MemorySegment.NULL, body, to -> FrameCodec.fill(to, writer));
      }
      return body != null;
    }
    boolean immediate = protocol == Protocol.IMMEDIATE;
    MemorySegment packet = immediate ? null : packets.tryTake();
    if (packet == null && !immediate && mayRefuse) {
      return false;
    }
    var message =
        new Framed(destination, length, packet == null ? onHeap(length) : packet, immediate);
    submit(message, () -> FrameCodec.fill(codec.startData(message.frame(), channel), writer));
    counter.sent(protocol, length);
    return true;
  }

  /** Any thread. Returns null if there is no room. */
  @Nullable DirectBuffer tryTakeBuffer(int length) {
    MemorySegment memory = buffers.tryTake(length);
    return memory == null ? null : new DirectBuffer(buffers, memory);
  }

  /**
   * Any thread. Sends a body from its buffer, and takes over the caller's hold on that.
   *
   * @param fill writes the body, unless it is there already
   */
  void postDirect(
      int destination,
      int channel,
      MemorySegment head,
      DirectBuffer body,
      Consumer<MemorySegment> fill) {
    var message = new Direct(destination, channel, head, body);
    submit(message, () -> fill.accept(body.memory()));
    counter.sent(Protocol.DIRECT, message.length());
  }

  /** A message counts as in flight while it is being written. */
  private void submit(Posted message, Runnable write) {
    unfinished.incrementAndGet();
    bytesInFlight.addAndGet(message.length());
    try {
      write.run();
    } catch (RuntimeException | Error e) {
      finish(message);
      throw e;
    }
    // The queue publishes the bytes that the writer put to the progress thread.
    commands.add(message);
  }

  /** Any thread. */
  Traffic traffic() {
    return counter.traffic();
  }

  /** Any thread. */
  long bytesInFlight() {
    return bytesInFlight.get();
  }

  /** Any thread. */
  boolean isFull() {
    return unfinished.get() >= maxUnfinished;
  }

  /** Any thread. */
  boolean sharesWindowWith(int rank) {
    return tuning.sharedWindow() && window.isReadBy(rank);
  }

  /** Any thread. */
  Tuning tuning() {
    return tuning;
  }

  /** Any thread. */
  void tune(Tuning other) {
    tuning = other;
  }

  /** Starts the messages that were posted; returns how many moved. */
  int advance() {
    int moved = 0;
    for (Posted message; (message = commands.poll()) != null; moved++) {
      messagesTo[message.destination()]++;
      start(message);
    }
    for (MemorySegment packet;
        !backlog.isEmpty() && (packet = packets.tryTake()) != null;
        moved++) {
      Framed late = backlog.remove();
      packet.copyFrom(late.memory());
      start(new Framed(late.destination(), late.length(), packet, false));
    }
    return moved;
  }

  void accepted(int source, ClearToSend accept) {
    Direct message = offered.remove(accept.transfer());
    if (message == null || message.destination() != source) {
      throw codec.malformed("it accepts what was not offered");
    }
    writing++;
    Runnable written =
        () -> {
          writing--;
          finish(message);
        };
    sendQueues.write(source, message.body().memory(), accept.target(), written);
  }

  /** Sends a frame of any size to a peer, at once. For one frame only, which ends the job. */
  void announce(int peer, MemorySegment frame) {
    sendQueues.packet(
        peer, packets.reserved().asSlice(0, frame.byteSize()).copyFrom(frame), () -> {});
  }

  long messagesTo(int peer) {
    return messagesTo[peer];
  }

  boolean isWriting() {
    return writing > 0;
  }

  boolean isEmpty() {
    return unfinished.get() == 0;
  }

  void free() {
    packets.free();
    buffers.free();
  }

  /** Queues a frame that the receiver counts as a message. */
  private void enqueue(int destination, Frame frame) {
    MemorySegment bytes = codec.encode(frame);
    int length = (int) bytes.byteSize() - HEADER_BYTES;
    boolean immediate = Protocol.of(length) == Protocol.IMMEDIATE;
    submit(new Framed(destination, length, bytes, immediate), () -> {});
  }

  private static MemorySegment onHeap(int length) {
    return MemorySegment.ofArray(new byte[HEADER_BYTES + length]);
  }

  private void start(Posted message) {
    int peer = message.destination();
    switch (message) {
      case Framed framed when framed.immediate() ->
          sendQueues.inline(peer, framed.memory(), () -> finish(framed));
      case Framed framed when framed.memory().isNative() ->
          sendQueues.packet(peer, framed.frame(), () -> finish(framed));
      case Framed framed -> backlog.add(framed);
      case Direct direct -> {
        offered.put(++transfers, direct);
        int length = (int) direct.body().memory().byteSize();
        sendQueues.control(
            peer,
            new RequestToSend(direct.channel(), transfers, length, FrameCodec.view(direct.head())));
      }
    }
  }

  private void finish(Posted message) {
    switch (message) {
      case Direct direct -> direct.body().release();
      case Framed framed when framed.memory().isNative() -> packets.giveBack(framed.memory());
      case Framed _ -> {}
    }
    bytesInFlight.addAndGet(-message.length());
    unfinished.decrementAndGet();
  }
}
