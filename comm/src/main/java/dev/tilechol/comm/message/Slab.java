package dev.tilechol.comm.message;

import dev.tilechol.comm.transport.Transport;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Native memory, registered once and handed out in pieces by first fit. Not thread-safe. */
final class Slab {
  private static final long ALIGNMENT = 64;

  private final Transport transport;
  private final Arena arena = Arena.ofShared();
  private final MemorySegment memory;
  private final TreeMap<Long, Long> gapLengthByOffset = new TreeMap<>();
  private int pieces;

  Slab(Transport transport, long bytes) {
    this.transport = transport;
    memory = arena.allocate(aligned(bytes), ALIGNMENT);
    try {
      transport.register(memory);
    } catch (RuntimeException e) {
      arena.close();
      throw e;
    }
    gapLengthByOffset.put(0L, memory.byteSize());
  }

  static long aligned(long bytes) {
    return Math.ceilDiv(bytes, ALIGNMENT) * ALIGNMENT;
  }

  long byteSize() {
    return memory.byteSize();
  }

  boolean isUnused() {
    return pieces == 0;
  }

  boolean holds(MemorySegment piece) {
    return piece.scope().equals(memory.scope());
  }

  @Nullable MemorySegment take(long bytes) {
    long needed = aligned(bytes);
    Map.Entry<Long, Long> gap =
        gapLengthByOffset.entrySet().stream()
            .filter(each -> each.getValue() >= needed)
            .findFirst()
            .orElse(null);
    if (gap == null) {
      return null;
    }
    long offset = gap.getKey();
    long spare = gap.getValue() - needed;
    gapLengthByOffset.remove(offset);
    if (spare > 0) {
      gapLengthByOffset.put(offset + needed, spare);
    }
    pieces++;
    return memory.asSlice(offset, bytes);
  }

  void giveBack(MemorySegment piece) {
    long start = piece.address() - memory.address();
    long end = start + aligned(piece.byteSize());
    Long after = gapLengthByOffset.remove(end);
    Map.Entry<Long, Long> before = gapLengthByOffset.lowerEntry(start);
    if (before != null && before.getKey() + before.getValue() == start) {
      start = before.getKey();
    }
    gapLengthByOffset.put(start, end - start + (after == null ? 0 : after));
    pieces--;
  }

  void free() {
    transport.unregister(memory);
    arena.close();
  }
}
