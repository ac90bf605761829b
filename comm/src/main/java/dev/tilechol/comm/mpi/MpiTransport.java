package dev.tilechol.comm.mpi;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.mpi.Mpi.Call;
import dev.tilechol.comm.transport.Arrivals;
import dev.tilechol.comm.transport.SendSlots;
import dev.tilechol.comm.transport.Target;
import dev.tilechol.comm.transport.Transport;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Frames and writes as non-blocking point-to-point messages on a private communicator. Frames have
 * tag 0 and land in receives that are always posted; a write has its ticket's tag.
 */
public final class MpiTransport implements Transport {
  // One array holds all requests: receives of frames, then of writes, then sends.
  private static final int RECEIVES = 32;
  private static final int FIRST_SEND = RECEIVES + TICKETS;
  private static final int REQUESTS = FIRST_SEND + SendSlots.COUNT;
  private static final int FRAME_TAG = 0;
  private static final long JOIN_POLL_NANOS = 200_000;

  private final Mpi mpi;
  private final Abi abi;
  private final Call isend;
  private final Call issend;
  private final Call irecv;
  private final Call testSome;
  private final Call getCount;

  private final Arena arena = Arena.ofShared();
  private final MemorySegment requests = arena.allocate((long) Long.BYTES * REQUESTS, Long.BYTES);
  private final MemorySegment finished = arena.allocate(JAVA_INT, REQUESTS);
  private final MemorySegment count = arena.allocate(JAVA_INT);
  private final MemorySegment packets = arena.allocate((long) RECEIVES * PACKET_BYTES, Long.BYTES);
  private final MemorySegment communicatorHandle = arena.allocate(Long.BYTES, Long.BYTES);
  private final MemorySegment statuses;
  private final SendSlots slots;
  private final long communicator;

  /** Collective. */
  public MpiTransport(Mpi mpi, Duration limit) {
    this.mpi = mpi;
    abi = mpi.abi();
    isend = mpi.function("MPI_Isend", 7);
    issend = mpi.function("MPI_Issend", 7);
    irecv = mpi.function("MPI_Irecv", 7);
    testSome = mpi.function("MPI_Testsome", 5);
    getCount = mpi.function("MPI_Get_count", 3);
    statuses = arena.allocate((long) abi.statusBytes() * REQUESTS, Long.BYTES);
    slots = new SendSlots(mpi.size(), arena);
    for (int i = 0; i < REQUESTS; i++) {
      abi.clearRequest(requests, i);
    }
    mpi.jobOpened();
    communicator = duplicateWorld(limit);
    mpi.function("MPI_Comm_set_errhandler", 2).invoke(communicator, abi.errorsReturn());
    for (int i = 0; i < RECEIVES; i++) {
      receiveFrame(i);
    }
  }

  @Override
  public int rank() {
    return mpi.rank();
  }

  @Override
  public int size() {
    return mpi.size();
  }

  @Override
  public boolean trySendInline(int destination, MemorySegment frame) {
    int slot = slots.takeInline(destination);
    return slot != SendSlots.NONE && send(isend, slot, slots.stage(slot, frame), FRAME_TAG);
  }

  @Override
  public boolean trySend(int destination, MemorySegment packet, Runnable sent) {
    // Synchronous, or MPI would pile up packets without bound at a slow receiver.
    int slot = slots.take(destination, sent);
    return slot != SendSlots.NONE && send(issend, slot, packet, FRAME_TAG);
  }

  @Override
  public Target expose(int source, int ticket, MemorySegment buffer) {
    start(irecv, buffer, source, tagOf(ticket), RECEIVES + ticket);
    return new Target(ticket, 0, 0);
  }

  @Override
  public boolean tryWrite(int destination, MemorySegment data, Target target, Runnable sent) {
    int slot = slots.take(destination, sent);
    return slot != SendSlots.NONE && send(isend, slot, data, tagOf(target.ticket()));
  }

  @Override
  public int poll(long nowNanos, Arrivals arrivals) {
    // Open MPI tests first and makes progress afterwards, so the second test sees what that did.
    int done = test(FIRST_SEND + slots.end());
    done = done > 0 ? done : test(FIRST_SEND + slots.end());
    for (int i = 0; i < done; i++) {
      int request = finished.getAtIndex(JAVA_INT, i);
      if (request < RECEIVES) {
        long status = statuses.address() + (long) i * abi.statusBytes();
        getCount.invoke(status, abi.byteType(), count.address());
        arrivals.frame(packet(request).asSlice(0, count.get(JAVA_INT, 0)));
        receiveFrame(request);
      } else if (request < FIRST_SEND) {
        arrivals.written(request - RECEIVES);
      } else {
        slots.finish(request - FIRST_SEND);
      }
    }
    return done;
  }

  @Override
  public boolean isFlushed() {
    return slots.end() == 0;
  }

  @Override
  public boolean close(boolean orderly) {
    boolean released = false;
    try {
      Call cancel = mpi.function("MPI_Cancel", 1);
      for (int i = 0; i < RECEIVES; i++) {
        if (abi.handleAt(requests, i) != abi.nullRequest()) {
          cancel.invoke(request(i));
        }
      }
      if (orderly) {
        mpi.function("MPI_Waitall", 3).invoke(RECEIVES, requests.address(), statuses.address());
        mpi.function("MPI_Comm_free", 1).invoke(communicatorHandle.address());
        arena.close();
        released = true;
      }
      return released;
    } catch (JobFailure _) {
      // The work is over; all that a fault here changes is that the memory must stay.
      return false;
    } finally {
      mpi.jobClosed(released);
    }
  }

  private long duplicateWorld(Duration limit) {
    long start = System.nanoTime();
    mpi.function("MPI_Comm_idup", 3).invoke(abi.world(), communicatorHandle.address(), request(0));
    while (test(1) == 0) {
      if (System.nanoTime() - start > limit.toNanos()) {
        throw Mpi.absent(rank(), limit);
      }
      if (Thread.currentThread().isInterrupted()) {
        throw JobFailure.interrupted(rank());
      }
      LockSupport.parkNanos(JOIN_POLL_NANOS);
    }
    return abi.handleAt(communicatorHandle, 0);
  }

  /** Returns how many of the first so many requests have finished. */
  private int test(int first) {
    testSome.invoke(
        first, requests.address(), count.address(), finished.address(), statuses.address());
    return Math.max(0, count.get(JAVA_INT, 0));
  }

  private boolean send(Call call, int slot, MemorySegment data, int tag) {
    start(call, data, slots.destination(slot), tag, FIRST_SEND + slot);
    return true;
  }

  private void receiveFrame(int index) {
    start(irecv, packet(index), abi.anySource(), FRAME_TAG, index);
  }

  private void start(Call call, MemorySegment data, int peer, int tag, int index) {
    call.invoke(
        data.address(), data.byteSize(), abi.byteType(), peer, tag, communicator, request(index));
  }

  private MemorySegment packet(int index) {
    return packets.asSlice((long) index * PACKET_BYTES, PACKET_BYTES);
  }

  private long request(int index) {
    return requests.address() + (long) index * abi.handleBytes();
  }

  private static int tagOf(int ticket) {
    return FRAME_TAG + 1 + ticket;
  }
}
