package dev.tilechol.comm.transport;

import java.lang.foreign.MemorySegment;

/** What a transport reports from within {@link PacketTransport#poll}. */
public interface Arrivals {
  /** A frame has come. Its memory is valid until this call returns. */
  void frame(MemorySegment frame);

  /** The buffer exposed under the ticket is full. */
  void written(int ticket);
}
