package dev.tilechol.comm.mpi;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.transport.NativeFunction;
import dev.tilechol.comm.transport.SharedMemoryWindow;
import java.io.File;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;

/**
 * The shared window of this rank's host. Opening and freeing it are collective, and block.
 *
 * <p>A window is an extra, so whatever keeps one rank from having it leaves the whole host without.
 * The ranks agree on that before and after each step that may fail on some alone.
 */
final class MpiWindow {
  /** Where every MPI on Linux keeps shared memory. */
  private static final File BACKING = new File("/dev/shm");

  /** The rest of the free room there is left to MPI's own queues and to other jobs. */
  private static final int SHARE_OF_FREE_ROOM = 4;

  private static final long LEAST_PART_BYTES = 1 << 20;

  /** A multiple of every page size in use. */
  private static final long PAGE_BYTES = 64 << 10;

  private static final int MADV_POPULATE_WRITE = 23;

  private final Mpi mpi;
  private final Arena mappings = Arena.ofShared();
  private final MemorySegment hostHandle = Arena.ofAuto().allocate(JAVA_LONG);
  private final MemorySegment windowHandle = Arena.ofAuto().allocate(JAVA_LONG);
  private final long host;
  private final int hostRanks;
  private boolean allocated;
  private SharedMemoryWindow wakeups = SharedMemoryWindow.NONE;
  private SharedMemoryWindow window = SharedMemoryWindow.NONE;

  /** Gives each rank of the host a part of up to so many bytes. If any wants 0, there is none. */
  MpiWindow(Mpi mpi, long communicator, long wantedBytes) {
    this.mpi = mpi;
    MpiAbi abi = mpi.abi();
    mpi.function("MPI_Comm_split_type")
        .invoke(communicator, abi.sharedType(), mpi.rank(), abi.nullInfo(), hostHandle.address());
    host = abi.handleAt(hostHandle, 0);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment count = arena.allocate(JAVA_INT);
      mpi.function("MPI_Comm_size").invoke(host, count.address());
      hostRanks = count.get(JAVA_INT, 0);
      // Short of room, Open MPI fails on one rank and leaves the others waiting, so ask first.
      long bytes = least(partBytes(wantedBytes, BACKING.getUsableSpace(), hostRanks), arena);
      if (bytes > 0) {
        open(bytes, arena);
      }
    }
  }

  /** The size of each rank's part, given the host's free shared memory; 0 for no window. */
  static long partBytes(long wantedBytes, long freeBytes, int hostRanks) {
    long bytes = Math.min(wantedBytes, freeBytes / SHARE_OF_FREE_ROOM / hostRanks);
    return hostRanks > 1 && bytes >= LEAST_PART_BYTES ? bytes / PAGE_BYTES * PAGE_BYTES : 0;
  }

  SharedMemoryWindow window() {
    return window;
  }

  /** The room for {@link PeerWakeups}. */
  SharedMemoryWindow wakeups() {
    return wakeups;
  }

  void free() {
    mappings.close();
    if (allocated) {
      mpi.function("MPI_Win_free").invoke(windowHandle.address());
    }
    mpi.function("MPI_Comm_free").invoke(hostHandle.address());
  }

  private void open(long bytes, Arena arena) {
    long[] ranks = everyones(mpi.rank(), arena);
    Map<Integer, MemorySegment> parts = new HashMap<>();
    boolean mapped = false;
    boolean usable;
    try {
      long base = arena.allocate(JAVA_LONG).address();
      mpi.function("MPI_Win_allocate_shared")
          .invoke(bytes + PAGE_BYTES, 1, mpi.abi().nullInfo(), host, base, windowHandle.address());
      mapped = true;
      long handle = mpi.abi().handleAt(windowHandle, 0);
      mpi.function("MPI_Win_set_errhandler").invoke(handle, mpi.abi().errorsReturn());
      for (int i = 0; i < hostRanks; i++) {
        parts.put((int) ranks[i], part(handle, i, bytes, arena));
      }
      MemorySegment own = new SharedMemoryWindow(parts).partOf(mpi.rank());
      usable = isBacked(own);
      if (usable) {
        own.asSlice(0, PeerWakeups.BYTES).fill((byte) 0);
      }
    } catch (JobFailure _) {
      usable = false;
    }
    long outcome = least(usable ? 2 : mapped ? 1 : 0, arena);
    allocated = outcome > 0;
    if (outcome == 2) {
      wakeups = new SharedMemoryWindow(parts).slice(0, PeerWakeups.BYTES);
      window = new SharedMemoryWindow(parts).slice(PeerWakeups.BYTES, bytes - PeerWakeups.BYTES);
    }
  }

  /** Processes map the window at different addresses, but alike within a page. */
  @SuppressWarnings("restricted")
  private MemorySegment part(long handle, int hostRank, long bytes, Arena arena) {
    MemorySegment base = arena.allocate(JAVA_LONG);
    long ignored = arena.allocate(JAVA_LONG, 2).address();
    mpi.function("MPI_Win_shared_query")
        .invoke(handle, hostRank, ignored, ignored + Long.BYTES, base.address());
    long page = NativeFunction.ofC("getpagesize").call();
    return MemorySegment.ofAddress(Math.ceilDiv(base.get(JAVA_LONG, 0), page) * page)
        .reinterpret(bytes, mappings, null);
  }

  /**
   * Takes the pages now, since a write to one that the system cannot supply later is fatal. Kernels
   * before Linux 5.14 do not know the request, which shows in their refusing it for no pages too.
   */
  private static boolean isBacked(MemorySegment part) {
    NativeFunction advise = NativeFunction.ofC("madvise");
    return advise.call(part.address(), part.byteSize(), MADV_POPULATE_WRITE) == 0
        || advise.call(part.address(), 0, MADV_POPULATE_WRITE) != 0;
  }

  private long least(long own, Arena arena) {
    long least = own;
    for (long value : everyones(own, arena)) {
      least = Math.min(least, value);
    }
    return least;
  }

  private long[] everyones(long own, Arena arena) {
    long type = mpi.byteType();
    long mine = arena.allocateFrom(JAVA_LONG, own).address();
    MemorySegment all = arena.allocate(JAVA_LONG, hostRanks);
    mpi.function("MPI_Allgather")
        .invoke(mine, Long.BYTES, type, all.address(), Long.BYTES, type, host);
    return all.toArray(JAVA_LONG);
  }
}
