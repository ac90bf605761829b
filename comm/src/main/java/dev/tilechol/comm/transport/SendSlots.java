package dev.tilechol.comm.transport;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;

/**
 * The sends that a native transport has outstanding. No peer can hold more than a window of the
 * slots, and payloads cannot take the share that inline frames need to keep every rank going.
 */
public final class SendSlots {
  public static final int COUNT = 512;
  public static final int WINDOW = 64;

  /** What {@code take} returns when there is no room. */
  public static final int NONE = -1;

  private final MemorySegment staging;
  private final BitSet taken = new BitSet(COUNT);
  private final int[] destinations = new int[COUNT];
  private final Runnable[] actions = new Runnable[COUNT];
  private final int[] outstandingTo;

  public SendSlots(int ranks, Arena arena) {
    staging = arena.allocate((long) COUNT * PacketTransport.INLINE_BYTES, Long.BYTES);
    outstandingTo = new int[ranks];
  }

  /** The native memory that inline frames are sent from. */
  public MemorySegment staging() {
    return staging;
  }

  public int takeInline(int destination) {
    return take(destination, () -> {}, COUNT, WINDOW);
  }

  public int take(int destination, Runnable sent) {
    return take(destination, sent, COUNT * 3 / 4, WINDOW * 3 / 4);
  }

  /** Copies an inline frame to its slot's memory, and returns the copy. */
  public MemorySegment stage(int slot, MemorySegment frame) {
    return staging
        .asSlice((long) slot * PacketTransport.INLINE_BYTES, frame.byteSize())
        .copyFrom(frame);
  }

  public int destination(int slot) {
    return destinations[slot];
  }

  public void finish(int slot) {
    Runnable sent = actions[slot];
    taken.clear(slot);
    outstandingTo[destinations[slot]]--;
    sent.run();
  }

  /** One more than the highest slot in use; 0 if none is. */
  public int end() {
    return taken.length();
  }

  private int take(int destination, Runnable sent, int slots, int window) {
    int slot = taken.nextClearBit(0);
    if (slot >= slots || outstandingTo[destination] >= window) {
      return NONE;
    }
    taken.set(slot);
    destinations[slot] = destination;
    actions[slot] = sent;
    outstandingTo[destination]++;
    return slot;
  }
}
