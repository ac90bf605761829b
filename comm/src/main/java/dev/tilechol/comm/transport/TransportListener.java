package dev.tilechol.comm.transport;

import java.lang.foreign.MemorySegment;

/** What a transport reports from within {@link PacketTransport#poll}. */
public interface TransportListener {
  /** A frame has come. Its memory is valid until this call returns. */
  void frame(MemorySegment frame);

  /** The buffer exposed under the buffer id is full. */
  void written(int bufferId);
}
