package dev.tilechol.comm.verbs;

import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.transport.NativeFunction;
import dev.tilechol.comm.transport.PacketTransport;
import dev.tilechol.comm.transport.RemoteBuffer;
import dev.tilechol.comm.transport.SendSlots;
import dev.tilechol.comm.transport.TransportListener;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;

/** Frames as sends into posted receives, and direct messages as RDMA writes. */
public final class VerbsTransport implements PacketTransport {
  private static final int COMPLETIONS_PER_POLL = 32;

  /** What is left of a write that is longer than the port's largest message. */
  private record Rest(MemorySegment data, RemoteBuffer target) {}

  private final Port port;
  private final int rank;
  private final int size;
  private final QueuePairs queues;
  private final NativeFunction postSend;
  private final NativeFunction postReceive;
  private final NativeFunction pollCompletions;

  private final Arena arena = Arena.ofShared();
  private final MemorySegment packets;
  private final MemorySegment done =
      arena.allocate((long) COMPLETIONS_PER_POLL * IbvStruct.WC.bytes(), Long.BYTES);
  private final MemorySegment piece = IbvStruct.SGE.allocate(arena);
  private final MemorySegment sendRequest = IbvStruct.SEND_WR.allocate(arena);
  private final MemorySegment receiveRequest = IbvStruct.RECV_WR.allocate(arena);
  private final MemorySegment rejected = arena.allocate(Long.BYTES, Long.BYTES);
  private final SendSlots slots;
  private final Map<Integer, Rest> restBySlot = new HashMap<>();

  private VerbsTransport(Port port, QueuePairs queues, int rank, int size) {
    this.port = port;
    this.rank = rank;
    this.size = size;
    this.queues = queues;
    packets = arena.allocate((long) queues.receives() * PACKET_BYTES, 64);
    slots = new SendSlots(size, arena);
    MemorySegment context = IbvStruct.CONTEXT.at(port.context);
    postSend = new NativeFunction(IbvField.POST_SEND.get(context));
    postReceive =
        new NativeFunction(
            (queues.sharesReceives() ? IbvField.POST_SRQ_RECV : IbvField.POST_RECV).get(context));
    pollCompletions = new NativeFunction(IbvField.POLL_CQ.get(context));
    IbvField.SEND_PIECES.set(sendRequest, piece.address());
    IbvField.SEND_PIECE_COUNT.set(sendRequest, 1);
    IbvField.RECEIVE_PIECES.set(receiveRequest, piece.address());
    IbvField.RECEIVE_PIECE_COUNT.set(receiveRequest, 1);
  }

  /** Collective. The transport owns the port from now on, even if it cannot connect. */
  public static PacketTransport connect(Port port, int rank, int size, AddressExchange exchange)
      throws InterruptedException {
    var queues = new QueuePairs(port, rank, size);
    byte[] address;
    try {
      address = queues.create();
    } catch (RuntimeException e) {
      queues.destroy();
      port.close();
      throw e;
    }
    var transport = new VerbsTransport(port, queues, rank, size);
    try {
      transport.register(transport.packets);
      transport.register(transport.slots.staging());
      queues.connect(exchange.allGather(address));
      for (int i = 0; i < queues.receives(); i++) {
        transport.receive(i);
      }
      // Nobody may send until everybody can receive.
      exchange.allGather(new byte[0]);
      return transport;
    } catch (RuntimeException | InterruptedException e) {
      transport.close(false);
      throw e;
    }
  }

  @Override
  public int rank() {
    return rank;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public void register(MemorySegment slab) {
    queues.register(slab);
  }

  @Override
  public void unregister(MemorySegment slab) {
    queues.unregister(slab);
  }

  @Override
  public boolean trySendInline(int destination, MemorySegment frame) {
    int slot = slots.takeInline(destination);
    return slot != SendSlots.NONE && send(slot, IbvConstants.WR_SEND, slots.stage(slot, frame));
  }

  @Override
  public boolean trySend(int destination, MemorySegment packet, Runnable sent) {
    int slot = slots.take(destination, sent);
    return slot != SendSlots.NONE && send(slot, IbvConstants.WR_SEND, packet);
  }

  @Override
  public RemoteBuffer expose(int source, int bufferId, MemorySegment buffer) {
    return new RemoteBuffer(
        bufferId, buffer.address(), (int) IbvField.REMOTE_KEY.get(queues.regionOf(buffer)));
  }

  @Override
  public boolean tryWrite(int destination, MemorySegment data, RemoteBuffer target, Runnable sent) {
    int slot = slots.take(destination, sent);
    return slot != SendSlots.NONE && write(slot, data, target);
  }

  @Override
  public int poll(long nowNanos, TransportListener arrivals) {
    int count = pollCompletions.call(queues.completions(), COMPLETIONS_PER_POLL, done.address());
    queues.check(Math.max(0, -count), "its completions");
    for (int i = 0; i < count; i++) {
      complete(done.asSlice((long) i * IbvStruct.WC.bytes()), arrivals);
    }
    return count;
  }

  @Override
  public boolean isFlushed() {
    return slots.end() == 0;
  }

  @Override
  public boolean close(boolean orderly) {
    queues.destroy();
    port.close();
    arena.close();
    return true;
  }

  /** Sends have their slot as their id; receives come after those. */
  private void complete(MemorySegment completion, TransportListener arrivals) {
    int id = (int) IbvField.DONE_ID.get(completion);
    int status = (int) IbvField.DONE_STATUS.get(completion);
    if (id < SendSlots.COUNT) {
      sent(id, status);
      return;
    }
    int index = id - SendSlots.COUNT;
    if (status != IbvConstants.WC_SUCCESS) {
      if (!queues.sharesReceives()) {
        // A connection that breaks gives back the receives of its own queue.
        throw unreachable(queues.peerOfReceive(index), status);
      }
      throw JobFailure.inTransport(
          rank,
          "rank " + rank + " could not receive over verbs: " + port.verbs.wcStatusStr(status));
    }
    if (IbvField.DONE_OPCODE.get(completion) == IbvConstants.WC_RECV_RDMA_WITH_IMM) {
      arrivals.written(Integer.reverseBytes((int) IbvField.DONE_IMMEDIATE.get(completion)));
    } else {
      arrivals.frame(packet(index).asSlice(0, IbvField.DONE_BYTES.get(completion)));
    }
    receive(index);
  }

  private void sent(int slot, int status) {
    int peer = slots.destination(slot);
    Rest rest = restBySlot.remove(slot);
    if (rest != null && status == IbvConstants.WC_SUCCESS) {
      write(slot, rest.data(), rest.target());
      return;
    }
    slots.finish(slot);
    if (status != IbvConstants.WC_SUCCESS) {
      throw unreachable(peer, status);
    }
  }

  private JobFailure unreachable(int peer, int status) {
    return JobFailure.inTransport(
        peer,
        "rank %s cannot be reached from rank %s over verbs (%s): it was killed, or its host or the network is down."
            .formatted(peer, rank, port.verbs.wcStatusStr(status)));
  }

  /** Only the last piece carries the buffer id, as big-endian immediate data. */
  private boolean write(int slot, MemorySegment data, RemoteBuffer target) {
    IbvField.TARGET_ADDRESS.set(sendRequest, target.address());
    IbvField.TARGET_KEY.set(sendRequest, target.key());
    IbvField.SEND_IMMEDIATE.set(sendRequest, Integer.reverseBytes(target.bufferId()));
    long most = port.offer.maxMessageBytes();
    if (data.byteSize() <= most) {
      return send(slot, IbvConstants.WR_RDMA_WRITE_WITH_IMM, data);
    }
    var further = new RemoteBuffer(target.bufferId(), target.address() + most, target.key());
    restBySlot.put(slot, new Rest(data.asSlice(most), further));
    return send(slot, IbvConstants.WR_RDMA_WRITE, data.asSlice(0, most));
  }

  private boolean send(int slot, int opcode, MemorySegment data) {
    describe(data);
    IbvField.SEND_ID.set(sendRequest, slot);
    IbvField.SEND_OPCODE.set(sendRequest, opcode);
    long queuePair = queues.queuePair(slots.destination(slot));
    queues.check(postSend.call(queuePair, sendRequest.address(), rejected.address()), "a send");
    return true;
  }

  private void receive(int index) {
    describe(packet(index));
    IbvField.RECEIVE_ID.set(receiveRequest, (long) SendSlots.COUNT + index);
    queues.check(
        postReceive.call(
            queues.queueOfReceive(index), receiveRequest.address(), rejected.address()),
        "a receive");
  }

  private void describe(MemorySegment memory) {
    IbvField.ADDRESS.set(piece, memory.address());
    IbvField.LENGTH.set(piece, memory.byteSize());
    IbvField.KEY.set(piece, IbvField.LOCAL_KEY.get(queues.regionOf(memory)));
  }

  private MemorySegment packet(int index) {
    return packets.asSlice((long) index * PACKET_BYTES, PACKET_BYTES);
  }
}
