package dev.tilechol.comm.mpi;

import dev.tilechol.comm.transport.NativeFunction;
import java.lang.foreign.MemorySegment;

/** MPI pins each page of a large message to copy it, which is cheaper when pages are few. */
public final class HugePages {
  private static final long BYTES = 2 << 20;
  private static final int MADV_DONTNEED = 4;
  private static final int MADV_HUGEPAGE = 14;

  private HugePages() {}

  /** Asks Linux for huge pages where they fit within the memory, whose contents are lost. */
  public static void request(MemorySegment memory) {
    long start = Math.ceilDiv(memory.address(), BYTES) * BYTES;
    long bytes = (memory.address() + memory.byteSize()) / BYTES * BYTES - start;
    NativeFunction advise = NativeFunction.ofC("madvise");
    if (bytes > 0 && advise.call(start, bytes, MADV_HUGEPAGE) == 0) {
      // Allocation has already touched small pages.
      advise.call(start, bytes, MADV_DONTNEED);
    }
  }
}
