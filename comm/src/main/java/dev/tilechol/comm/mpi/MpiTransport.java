package dev.tilechol.comm.mpi;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.mpi.Mpi.Call;
import dev.tilechol.comm.transport.PacketTransport;
import dev.tilechol.comm.transport.RemoteBuffer;
import dev.tilechol.comm.transport.SendSlots;
import dev.tilechol.comm.transport.SharedMemoryWindow;
import dev.tilechol.comm.transport.TransportListener;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Frames and writes as non-blocking point-to-point messages on a private communicator. Frames have
 * tag 0 and land in receives that are always posted; a write has its buffer id's tag.
 */
public final class MpiTransport implements PacketTransport {
  // One array holds all requests: receives of frames, then of writes, then sends.
  private static final int RECEIVES = 32;
  private static final int FIRST_SEND = RECEIVES + MAX_EXPOSED_BUFFERS;
  private static final int REQUESTS = FIRST_SEND + SendSlots.COUNT;
  private static final int FRAME_TAG = 0;

  /**
   * MPI may have an acknowledgement to send, and a silenced wake-up may have left a frame waiting.
   */
  private static final long QUIET_SLEEP_NANOS = 40_000_000;

  /** The ranks have just parted, so one that takes longer to come has died. */
  private static final Duration FREEING_LIMIT = Duration.ofSeconds(10);

  private final Mpi mpi;
  private final MpiAbi abi;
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
  private final MpiWindow shared;
  private final @Nullable PeerWakeups wakeups;

  /** For each rank, the bytes of packets since the last synchronous send to it. */
  private final long[] unconfirmedBytes;

  private long framesReceived;
  private int exposed;

  /**
   * Collective.
   *
   * @param windowBytes the most that this rank wants of its host's shared window; 0 for no window
   */
  public MpiTransport(Mpi mpi, Duration limit, long windowBytes) {
    this.mpi = mpi;
    abi = mpi.abi();
    isend = mpi.function("MPI_Isend");
    issend = mpi.function("MPI_Issend");
    irecv = mpi.function("MPI_Irecv");
    testSome = mpi.function("MPI_Testsome");
    getCount = mpi.function("MPI_Get_count");
    statuses = arena.allocate((long) abi.statusBytes() * REQUESTS, Long.BYTES);
    slots = new SendSlots(mpi.size(), arena);
    unconfirmedBytes = new long[mpi.size()];
    for (int i = 0; i < REQUESTS; i++) {
      abi.clearRequest(requests, i);
    }
    mpi.jobOpened();
    communicator = mpi.within(limit, this::duplicateWorld);
    shared = mpi.within(limit, () -> new MpiWindow(mpi, communicator, windowBytes));
    wakeups = PeerWakeups.in(shared.wakeups(), mpi.rank(), mpi.size()).orElse(null);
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
  public SharedMemoryWindow window() {
    return shared.window();
  }

  @Override
  public void register(MemorySegment slab) {
    HugePages.request(slab);
  }

  @Override
  public boolean trySendInline(int destination, MemorySegment frame) {
    int slot = slots.takeInline(destination);
    return slot != SendSlots.NONE && send(isend, slot, slots.stage(slot, frame), FRAME_TAG);
  }

  @Override
  public boolean trySend(int destination, MemorySegment packet, Runnable sent) {
    int slot = slots.take(destination, sent);
    if (slot == SendSlots.NONE) {
      return false;
    }
    // Without synchronous sends, MPI would pile up packets without bound at a slow receiver. Each
    // costs a reply and polls for it, so small packets share one.
    unconfirmedBytes[destination] += packet.byteSize();
    if (unconfirmedBytes[destination] < PACKET_BYTES) {
      return send(isend, slot, packet, FRAME_TAG);
    }
    unconfirmedBytes[destination] = 0;
    return send(issend, slot, packet, FRAME_TAG);
  }

  @Override
  public RemoteBuffer expose(int source, int bufferId, MemorySegment buffer) {
    exposed++;
    start(irecv, buffer, source, tagOf(bufferId), RECEIVES + bufferId);
    return new RemoteBuffer(bufferId, 0, 0);
  }

  @Override
  public boolean tryWrite(int destination, MemorySegment data, RemoteBuffer target, Runnable sent) {
    int slot = slots.take(destination, sent);
    return slot != SendSlots.NONE && send(isend, slot, data, tagOf(target.bufferId()));
  }

  @Override
  public int poll(long nowNanos, TransportListener arrivals) {
    // Open MPI tests first and makes progress afterwards, so the second test sees what that did.
    int done = test(FIRST_SEND + slots.end());
    done = done > 0 ? done : test(FIRST_SEND + slots.end());
    // Sends first, so that a reply can reuse their memory while it is still in the cache.
    for (int i = 0; i < done; i++) {
      int request = finished.getAtIndex(JAVA_INT, i);
      if (request >= FIRST_SEND) {
        slots.finish(request - FIRST_SEND);
      }
    }
    for (int i = 0; i < done; i++) {
      int request = finished.getAtIndex(JAVA_INT, i);
      if (request < RECEIVES) {
        long status = statuses.address() + (long) i * abi.statusBytes();
        framesReceived++;
        getCount.invoke(status, abi.byteType(), count.address());
        arrivals.frame(packet(request).asSlice(0, count.get(JAVA_INT, 0)));
        receiveFrame(request);
      } else if (request < FIRST_SEND) {
        exposed--;
        arrivals.written(request - RECEIVES);
      }
    }
    return done;
  }

  @Override
  public boolean isFlushed() {
    return slots.end() == 0;
  }

  @Override
  public long sleepNanos(long nowNanos, long pollingNanos) {
    boolean willBeRung =
        wakeups != null && wakeups.spansJob() && wakeups.announcedFrames() <= framesReceived;
    return pollingNanos > 0 && willBeRung && exposed == 0 && isFlushed()
        ? QUIET_SLEEP_NANOS
        : pollingNanos;
  }

  @Override
  public void sleep(long nanos) {
    if (wakeups == null) {
      PacketTransport.super.sleep(nanos);
    } else {
      wakeups.sleep(nanos);
    }
  }

  @Override
  public void wake(Thread driver) {
    if (wakeups == null) {
      PacketTransport.super.wake(driver);
    } else {
      wakeups.wake();
    }
  }

  @Override
  public void allowDelay(boolean allowed) {
    if (wakeups != null) {
      wakeups.allowDelay(allowed);
    }
  }

  @Override
  public boolean close(boolean orderly) {
    boolean released = false;
    try {
      Call cancel = mpi.function("MPI_Cancel");
      for (int i = 0; i < RECEIVES; i++) {
        if (abi.handleAt(requests, i) != abi.nullRequest()) {
          cancel.invoke(request(i));
        }
      }
      released = orderly && mpi.within(FREEING_LIMIT, this::release);
      return released;
    } catch (JobFailure _) {
      // The work is over; all that a fault here changes is that the memory must stay.
      return false;
    } finally {
      if (!orderly) {
        mpi.beforeFinalize(shared::free);
      }
      mpi.jobClosed(released);
    }
  }

  private long duplicateWorld() {
    mpi.function("MPI_Comm_dup").invoke(abi.world(), communicatorHandle.address());
    long own = abi.handleAt(communicatorHandle, 0);
    mpi.function("MPI_Comm_set_errhandler").invoke(own, abi.errorsReturn());
    return own;
  }

  private boolean release() {
    mpi.function("MPI_Waitall").invoke(RECEIVES, requests.address(), statuses.address());
    shared.free();
    mpi.function("MPI_Comm_free").invoke(communicatorHandle.address());
    arena.close();
    return true;
  }

  /** Returns how many of the first so many requests have finished. */
  private int test(int first) {
    testSome.invoke(
        first, requests.address(), count.address(), finished.address(), statuses.address());
    return Math.max(0, count.get(JAVA_INT, 0));
  }

  private boolean send(Call call, int slot, MemorySegment data, int tag) {
    start(call, data, slots.destination(slot), tag, FIRST_SEND + slot);
    if (wakeups != null && tag == FRAME_TAG) {
      // This rank polls until a synchronous send has been received.
      wakeups.announceFrame(slots.destination(slot), call.equals(issend));
    }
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

  private static int tagOf(int bufferId) {
    return FRAME_TAG + 1 + bufferId;
  }
}
