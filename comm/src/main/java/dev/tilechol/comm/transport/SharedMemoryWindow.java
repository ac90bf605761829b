package dev.tilechol.comm.transport;

import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;

/**
 * Memory that the ranks of one host share. Each writes only its own part, and reads all.
 *
 * @param parts by rank, this one included
 */
public record SharedMemoryWindow(Map<Integer, MemorySegment> parts) {
  public static final SharedMemoryWindow NONE = new SharedMemoryWindow(Map.of());

  /** Empty if the rank is on another host. */
  public MemorySegment partOf(int rank) {
    return parts.getOrDefault(rank, MemorySegment.NULL);
  }

  /** The same stretch of every part. */
  public SharedMemoryWindow slice(long offset, long bytes) {
    Map<Integer, MemorySegment> slices = new HashMap<>();
    for (Map.Entry<Integer, MemorySegment> part : parts.entrySet()) {
      slices.put(part.getKey(), part.getValue().asSlice(offset, bytes));
    }
    return new SharedMemoryWindow(slices);
  }
}
