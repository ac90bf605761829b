package dev.tilechol.comm.message;

import dev.tilechol.comm.transport.PacketTransport;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.Queue;
import org.jctools.queues.varhandle.MpmcVarHandleArrayQueue;
import org.jspecify.annotations.Nullable;

/** A fixed number of registered packets, which any thread takes without a lock. */
final class PacketPool {
  private final Slab slab;
  private final Queue<MemorySegment> idle;
  private final MemorySegment reserved;

  PacketPool(PacketTransport transport, int packets) {
    slab =
        new Slab(
            transport, (packets + 1) * FirstFitAllocator.aligned(PacketTransport.PACKET_BYTES));
    idle = new MpmcVarHandleArrayQueue<>(Math.max(2, packets));
    for (int i = 0; i < packets; i++) {
      idle.add(Objects.requireNonNull(slab.take(PacketTransport.PACKET_BYTES)));
    }
    reserved = Objects.requireNonNull(slab.take(PacketTransport.PACKET_BYTES));
  }

  @Nullable MemorySegment tryTake() {
    return idle.poll();
  }

  void giveBack(MemorySegment packet) {
    idle.add(packet);
  }

  /** A packet outside the pool, so that a failure can be announced when all others are stuck. */
  MemorySegment reserved() {
    return reserved;
  }

  void free() {
    slab.free();
  }
}
