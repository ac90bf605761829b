package dev.tilechol.comm.message;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Hands out native memory in pieces, each from the first gap that holds it. Not thread-safe. */
final class FirstFitAllocator {
  static final long ALIGNMENT = 64;

  private final MemorySegment memory;
  private final TreeMap<Long, Long> gapLengthByOffset = new TreeMap<>();
  private int pieces;

  FirstFitAllocator(MemorySegment memory) {
    this.memory = memory;
    gapLengthByOffset.put(0L, memory.byteSize());
  }

  static long aligned(long bytes) {
    return Math.ceilDiv(bytes, ALIGNMENT) * ALIGNMENT;
  }

  boolean isUnused() {
    return pieces == 0;
  }

  @Nullable MemorySegment take(long bytes) {
    long needed = aligned(bytes);
    Map.Entry<Long, Long> gap = gapLengthByOffset.firstEntry();
    while (gap != null && gap.getValue() < needed) {
      gap = gapLengthByOffset.higherEntry(gap.getKey());
    }
    if (gap == null) {
      return null;
    }
    long offset = gap.getKey();
    gapLengthByOffset.remove(offset);
    if (gap.getValue() > needed) {
      gapLengthByOffset.put(offset + needed, gap.getValue() - needed);
    }
    pieces++;
    return memory.asSlice(offset, bytes);
  }

  long offsetOf(MemorySegment piece) {
    return piece.address() - memory.address();
  }

  void giveBack(MemorySegment piece) {
    long start = offsetOf(piece);
    long end = start + aligned(piece.byteSize());
    Long after = gapLengthByOffset.remove(end);
    Map.Entry<Long, Long> before = gapLengthByOffset.lowerEntry(start);
    if (before != null && before.getKey() + before.getValue() == start) {
      start = before.getKey();
    }
    gapLengthByOffset.put(start, end - start + (after == null ? 0 : after));
    pieces--;
  }
}
