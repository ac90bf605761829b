package dev.tilechol.comm.message;

import dev.tilechol.comm.transport.PacketTransport;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Native memory, registered once and handed out in pieces by first fit. Not thread-safe. */
final class Slab {
  private static final long HUGE_PAGE_BYTES = 2 << 20;

  private final PacketTransport transport;
  private final Arena arena = Arena.ofShared();
  private final MemorySegment memory;
  private final FirstFitAllocator pieces;

  Slab(PacketTransport transport, long bytes) {
    this.transport = transport;
    memory =
        arena.allocate(
            FirstFitAllocator.aligned(bytes),
            Math.min(Long.highestOneBit(FirstFitAllocator.aligned(bytes)), HUGE_PAGE_BYTES));
    try {
      transport.register(memory);
    } catch (RuntimeException e) {
      arena.close();
      throw e;
    }
    pieces = new FirstFitAllocator(memory);
  }

  long byteSize() {
    return memory.byteSize();
  }

  boolean isUnused() {
    return pieces.isUnused();
  }

  boolean holds(MemorySegment piece) {
    return piece.scope().equals(memory.scope());
  }

  @Nullable MemorySegment take(long bytes) {
    return pieces.take(bytes);
  }

  void giveBack(MemorySegment piece) {
    pieces.giveBack(piece);
  }

  void free() {
    transport.unregister(memory);
    arena.close();
  }
}
