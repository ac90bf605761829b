package dev.tilechol.comm.transport;

import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.endpoint.Link;
import dev.tilechol.comm.endpoint.Protocol;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.locks.LockSupport;

/**
 * A reliable network that promises no order. No method blocks, and a {@code try} method returns
 * false when there is no room. One thread drives it, except where a method says otherwise. A broken
 * network throws {@link JobFailure}.
 */
public interface PacketTransport {
  /** The room in each frame for the message layer's own header. */
  int HEADER_BYTES = 16;

  int INLINE_BYTES = HEADER_BYTES + Protocol.MAX_IMMEDIATE_BYTES;
  int PACKET_BYTES = HEADER_BYTES + Protocol.MAX_BUFFERED_BYTES;

  /** How many buffers may be exposed at once. Each has an id below this number. */
  int MAX_EXPOSED_BUFFERS = 64;

  int rank();

  int size();

  /** The memory shared with other ranks, until {@link #close}. Any thread may call it. */
  default SharedMemoryWindow window() {
    return SharedMemoryWindow.NONE;
  }

  /** Prepares fresh native memory for sends and writes. Any thread may call it. */
  default void register(MemorySegment slab) {}

  /** Undoes {@link #register}. Any thread may call it. */
  default void unregister(MemorySegment slab) {}

  /** Copies and sends a frame of at most {@link #INLINE_BYTES}. Such frames have reserved room. */
  boolean trySendInline(int destination, MemorySegment frame);

  /** Sends a frame from registered memory; {@code sent} runs when the memory is free again. */
  boolean trySend(int destination, MemorySegment packet, Runnable sent);

  /** Lets the source fill a registered buffer, once, by {@link #tryWrite}. */
  RemoteBuffer expose(int source, int bufferId, MemorySegment buffer);

  /** Fills an exposed buffer from registered memory of the same size. */
  boolean tryWrite(int destination, MemorySegment data, RemoteBuffer target, Runnable sent);

  /** Reports arrivals and runs the actions of finished sends; returns how many there were. */
  int poll(long nowNanos, TransportListener arrivals);

  /** Whether every send has finished. */
  boolean isFlushed();

  /** Gives the action that wakes the driving thread, to a transport that need not be polled. */
  default void onEvent(Runnable wake) {}

  /** How long the driving thread may sleep, given how long it would between polls. */
  default long sleepNanos(long nowNanos, long pollingNanos) {
    return pollingNanos;
  }

  /** Suspends the driving thread for up to so long. */
  default void sleep(long nanos) {
    LockSupport.parkNanos(nanos);
  }

  /** Ends the driving thread's {@link #sleep}, or its next one. Any thread may call it. */
  default void wake(Thread driver) {
    LockSupport.unpark(driver);
  }

  /** Whether this rank would rather be woken seldom than soon. Any thread may call it. */
  default void allowDelay(boolean allowed) {}

  /** Delays sends as the link would. Any thread may call it. */
  default void emulate(Link link) {
    throw new UnsupportedOperationException("only the loopback transport can emulate a link");
  }

  /**
   * Disconnects.
   *
   * @param orderly whether every rank is closing with nothing in flight
   * @return whether the network is sure to touch registered memory no more
   */
  boolean close(boolean orderly);
}
