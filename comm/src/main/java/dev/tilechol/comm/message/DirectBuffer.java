package dev.tilechol.comm.message;

import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicInteger;

/** A buffer that returns to its pool when the last holder lets go. Thread-safe. */
final class DirectBuffer {
  private final SlabPool pool;
  private final MemorySegment memory;
  private final AtomicInteger holders = new AtomicInteger(1);

  /** The caller is its first holder. */
  DirectBuffer(SlabPool pool, MemorySegment memory) {
    this.pool = pool;
    this.memory = memory;
  }

  MemorySegment memory() {
    return memory;
  }

  /** Adds a holder. The caller must be one. */
  DirectBuffer hold() {
    holders.incrementAndGet();
    return this;
  }

  /** Adds a holder that may wait for other ranks, if the pool can spare the room for so long. */
  boolean tryKeep() {
    boolean kept = pool.tryKeep(memory);
    if (kept) {
      hold();
    }
    return kept;
  }

  void release() {
    if (holders.decrementAndGet() == 0) {
      pool.giveBack(memory);
    }
  }
}
