package dev.tilechol.comm.transport;

import java.lang.foreign.MemorySegment;
import java.util.Map;

/**
 * Memory that the ranks of one host share. Each writes only its own part, and reads all.
 *
 * @param parts by rank, this one included
 */
public record Window(Map<Integer, MemorySegment> parts) {
  public static final Window NONE = new Window(Map.of());

  /** Empty if the rank is on another host. */
  public MemorySegment partOf(int rank) {
    return parts.getOrDefault(rank, MemorySegment.NULL);
  }
}
