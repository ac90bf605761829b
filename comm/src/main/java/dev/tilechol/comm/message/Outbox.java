package dev.tilechol.comm.message;

import static dev.tilechol.comm.transport.Transport.HEADER_BYTES;

import dev.tilechol.comm.endpoint.Protocol;
import dev.tilechol.comm.endpoint.Traffic;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.comm.message.Frame.Accept;
import dev.tilechol.comm.message.Frame.Offer;
import dev.tilechol.comm.message.Frame.Shared;
import dev.tilechol.comm.message.Stage.Staged;
import dev.tilechol.comm.transport.Transport;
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
final class Outbox {
  /**
   * A message on its way out.
   *
   * @param memory a packet or a direct buffer if it is native, else a frame on the heap
   */
  private record Posted(
      int destination, int channel, int length, Protocol protocol, MemorySegment memory) {
    MemorySegment frame() {
      return memory.asSlice(0, HEADER_BYTES + (long) length);
    }
  }

  private final Wire wire;
  private final Lanes lanes;
  private final int maxUnfinished;
  private final PacketPool packets;
  private final SlabPool buffers;
  private final Stage stage;
  private volatile Tuning tuning = Tuning.DEFAULT;

  private final Queue<Posted> commands = new MpscUnboundedVarHandleArrayQueue<>(256);
  private final AtomicInteger unfinished = new AtomicInteger();
  private final AtomicLong bytesInFlight = new AtomicLong();
  private final AtomicLong cutMessages = new AtomicLong();
  private final Tally tally = new Tally();

  private final Queue<Posted> backlog = new ArrayDeque<>();
  private final Map<Long, Posted> offered = new HashMap<>();
  private final long[] messagesTo;
  private long transfers;
  private int writing;

  Outbox(Transport transport, Wire wire, Lanes lanes, Stage stage, Limits limits) {
    this.stage = stage;
    this.wire = wire;
    this.lanes = lanes;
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
        ? stage.tryStage(length, writer)
        : null;
  }

  /** Any thread. Tells the destination where a body lies. */
  void postShared(int destination, int channel, MemorySegment head, Staged body) {
    body.posted();
    tally.shared(head.byteSize(), body.length());
    enqueue(
        destination, channel, new Shared(channel, body.offset(), body.length(), Wire.view(head)));
  }

  /** Any thread. As {@link #post}, but never through the window. */
  boolean postWhole(
      int destination, int channel, int length, Consumer<ByteBuffer> writer, boolean mayRefuse) {
    Protocol protocol = tuning.protocolFor(length);
    if (protocol == Protocol.BUFFERED && length > Protocol.MAX_BUFFERED_BYTES) {
      byte[] whole = new byte[length];
      Wire.fill(MemorySegment.ofArray(whole), writer);
      for (Frame piece : Pieces.cut(channel, cutMessages.incrementAndGet(), whole)) {
        enqueue(destination, channel, piece);
      }
      tally.sent(protocol, length);
      return true;
    }
    MemorySegment memory = reserve(protocol, length, mayRefuse);
    if (memory == null) {
      return false;
    }
    var message = new Posted(destination, channel, length, protocol, memory);
    unfinished.incrementAndGet();
    bytesInFlight.addAndGet(length);
    try {
      Wire.fill(
          protocol == Protocol.DIRECT ? memory : wire.startData(message.frame(), channel), writer);
    } catch (RuntimeException | Error e) {
      finish(message);
      throw e;
    }
    tally.sent(protocol, length);
    // The queue publishes the bytes that the writer put to the progress thread.
    commands.add(message);
    return true;
  }

  /** Any thread. */
  Traffic traffic() {
    return tally.traffic(stage.stagedBytes());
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
    return tuning.sharedWindow() && stage.isReadBy(rank);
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
      Posted late = backlog.remove();
      packet.copyFrom(late.memory());
      start(new Posted(late.destination(), late.channel(), late.length(), late.protocol(), packet));
    }
    return moved;
  }

  void accepted(int source, Accept accept) {
    Posted message = offered.remove(accept.transfer());
    if (message == null || message.destination() != source) {
      throw wire.malformed("it accepts what was not offered");
    }
    writing++;
    Runnable written =
        () -> {
          writing--;
          finish(message);
        };
    lanes.write(source, message.memory(), accept.target(), written);
  }

  /** Sends a frame of any size to a peer, at once. For one frame only, which ends the job. */
  void announce(int peer, MemorySegment frame) {
    lanes.packet(peer, packets.reserved().asSlice(0, frame.byteSize()).copyFrom(frame), () -> {});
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
  private void enqueue(int destination, int channel, Frame frame) {
    MemorySegment bytes = wire.encode(frame);
    int length = (int) bytes.byteSize() - HEADER_BYTES;
    unfinished.incrementAndGet();
    bytesInFlight.addAndGet(length);
    commands.add(new Posted(destination, channel, length, Protocol.of(length), bytes));
  }

  private @Nullable MemorySegment reserve(Protocol protocol, int length, boolean mayRefuse) {
    return switch (protocol) {
      case IMMEDIATE -> onHeap(length);
      case BUFFERED -> {
        MemorySegment packet = packets.tryTake();
        yield packet != null || mayRefuse ? packet : onHeap(length);
      }
      case DIRECT -> mayRefuse ? buffers.tryTake(length) : buffers.take(length);
    };
  }

  private static MemorySegment onHeap(int length) {
    return MemorySegment.ofArray(new byte[HEADER_BYTES + length]);
  }

  private void start(Posted message) {
    int peer = message.destination();
    switch (message.protocol()) {
      case IMMEDIATE -> lanes.inline(peer, message.memory(), () -> finish(message));
      case BUFFERED -> {
        if (message.memory().isNative()) {
          lanes.packet(peer, message.frame(), () -> finish(message));
        } else {
          backlog.add(message);
        }
      }
      case DIRECT -> {
        offered.put(++transfers, message);
        lanes.control(peer, new Offer(message.channel(), transfers, message.length()));
      }
    }
  }

  private void finish(Posted message) {
    if (message.protocol() == Protocol.DIRECT) {
      buffers.giveBack(message.memory());
    } else if (message.memory().isNative()) {
      packets.giveBack(message.memory());
    }
    bytesInFlight.addAndGet(-message.length());
    unfinished.decrementAndGet();
  }
}
