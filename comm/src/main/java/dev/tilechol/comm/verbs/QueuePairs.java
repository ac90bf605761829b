package dev.tilechol.comm.verbs;

import dev.tilechol.comm.endpoint.JobFailure;
import dev.tilechol.comm.transport.SendSlots;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.LongConsumer;
import jnr.ffi.LastError;

/**
 * What one rank holds on its device: a reliable connection to each peer, one completion queue, and
 * registered memory. The connections share one receive queue, or have one each where the device
 * cannot share.
 */
final class QueuePairs {
  private static final int SHARED_RECEIVES = 256;

  /** A sender whose peer has used these up is told to retry, as with a shared queue. */
  private static final int LEAST_RECEIVES_PER_PEER = 16;

  private static final int GID_BYTES = 16;

  /** 4.096 µs × 2¹⁸, about a second, for each of the 8 attempts at a packet. */
  private static final int ACK_TIMEOUT_EXPONENT = 18;

  private static final int MAX_RETRIES = 7;

  /** This value means for ever: a receiver that is out of buffers is slow, not dead. */
  private static final int ENDLESS_RETRIES = 7;

  private static final int RETRY_AFTER_640_MICROSECONDS = 12;
  private static final int HOP_LIMIT = 64;

  private final Port port;
  private final LibIbverbs verbs;
  private final int rank;
  private final long[] queuePairs;
  private final Deque<Runnable> teardown = new ArrayDeque<>();
  private final ConcurrentNavigableMap<Long, MemorySegment> regions = new ConcurrentSkipListMap<>();
  private long domain;
  private long completions;
  private long sharedQueue;

  QueuePairs(Port port, int rank, int size) {
    this.port = port;
    this.rank = rank;
    verbs = port.verbs;
    queuePairs = new long[size];
  }

  /** Makes the queues, and returns the address that the peers need for {@link #connect}. */
  byte[] create() {
    try (Arena arena = Arena.ofConfined()) {
      domain = own(verbs.allocPd(port.context), "a protection domain", verbs::deallocPd);
      sharedQueue = port.mayShareReceives ? createSharedQueue(arena) : 0;
      completions =
          own(
              verbs.createCq(port.context, receives() + SendSlots.COUNT, 0, 0, 0),
              "a completion queue",
              verbs::destroyCq);

      MemorySegment gid = arena.allocate(GID_BYTES, Long.BYTES);
      check(
          verbs.queryGid(port.context, port.offer.number(), port.gidIndex, gid.address()),
          "its GID");
      ByteBuffer address = ByteBuffer.allocate(addressBytes());
      address.putInt(port.offer.isRoce() ? 1 : 0).putInt(port.offer.needsGrh() ? 1 : 0);
      address.putInt(port.offer.lid()).putInt(port.offer.mtu()).put(gid.asByteBuffer());
      for (int peer = 0; peer < queuePairs.length; peer++) {
        queuePairs[peer] = peer == rank ? 0 : createQueuePair(arena);
        address.putInt(
            peer == rank ? 0 : (int) IbvField.QP_NUMBER.get(IbvStruct.QP.at(queuePairs[peer])));
      }
      return address.array();
    }
  }

  void connect(List<byte[]> addresses) {
    for (int peer = 0; peer < queuePairs.length; peer++) {
      if (addresses.get(peer).length != addressBytes()) {
        throw JobFailure.inTransport(peer, "rank " + peer + " gave a verbs address of another job");
      }
      if (peer != rank) {
        connect(peer, ByteBuffer.wrap(addresses.get(peer)));
      }
    }
  }

  long queuePair(int peer) {
    return queuePairs[peer];
  }

  long completions() {
    return completions;
  }

  boolean sharesReceives() {
    return sharedQueue != 0;
  }

  /** How many receives are to be posted, on all queues together. */
  int receives() {
    return sharesReceives() ? SHARED_RECEIVES : receivesPerPeer() * (queuePairs.length - 1);
  }

  /** The queue that a receive is posted on. */
  long queueOfReceive(int index) {
    return sharesReceives() ? sharedQueue : queuePairs[peerOfReceive(index)];
  }

  /** Without a shared queue, the only rank that can fill a receive. */
  int peerOfReceive(int index) {
    int other = index / receivesPerPeer();
    return other < rank ? other : other + 1;
  }

  void register(MemorySegment memory) {
    int access = IbvConstants.ACCESS_LOCAL_WRITE | IbvConstants.ACCESS_REMOTE_WRITE;
    long region = verbs.regMr(domain, memory.address(), memory.byteSize(), access);
    if (region == 0) {
      throw refused(memory.byteSize() + " bytes of locked memory", lastError());
    }
    regions.put(memory.address(), IbvStruct.MR.at(region));
  }

  void unregister(MemorySegment memory) {
    MemorySegment region = regions.remove(memory.address());
    if (region != null) {
      verbs.deregMr(region.address());
    }
  }

  /** The registration that covers the piece. */
  MemorySegment regionOf(MemorySegment piece) {
    return Objects.requireNonNull(regions.floorEntry(piece.address())).getValue();
  }

  /** Gives back whatever has been made, the protection domain last. */
  void destroy() {
    while (teardown.size() > 1) {
      teardown.pop().run();
    }
    regions.values().forEach(region -> verbs.deregMr(region.address()));
    regions.clear();
    teardown.forEach(Runnable::run);
    teardown.clear();
  }

  void check(int error, String what) {
    if (error != 0) {
      throw refused(what, error);
    }
  }

  private int addressBytes() {
    return GID_BYTES + Integer.BYTES * (4 + queuePairs.length);
  }

  private int receivesPerPeer() {
    return Math.max(LEAST_RECEIVES_PER_PEER, SHARED_RECEIVES / (queuePairs.length - 1));
  }

  /** 0 if the device refuses, as some do that claim to have such queues. */
  private long createSharedQueue(Arena arena) {
    MemorySegment wanted = IbvStruct.SRQ_INIT_ATTR.allocate(arena);
    IbvField.MAX_RECEIVES.set(wanted, SHARED_RECEIVES);
    IbvField.MAX_RECEIVE_PIECES.set(wanted, 1);
    long queue = verbs.createSrq(domain, wanted.address());
    return queue == 0 ? 0 : own(queue, "a shared receive queue", verbs::destroySrq);
  }

  private long createQueuePair(Arena arena) {
    MemorySegment wanted = IbvStruct.QP_INIT_ATTR.allocate(arena);
    IbvField.SEND_CQ.set(wanted, completions);
    IbvField.RECEIVE_CQ.set(wanted, completions);
    if (sharesReceives()) {
      IbvField.SRQ.set(wanted, sharedQueue);
    } else {
      IbvField.MAX_OWN_RECEIVES.set(wanted, receivesPerPeer());
      IbvField.MAX_OWN_RECEIVE_PIECES.set(wanted, 1);
    }
    IbvField.MAX_SENDS.set(wanted, SendSlots.WINDOW);
    IbvField.MAX_SEND_PIECES.set(wanted, 1);
    IbvField.QP_TYPE.set(wanted, IbvConstants.QPT_RC);
    IbvField.SIGNAL_ALL.set(wanted, 1);
    return own(verbs.createQp(domain, wanted.address()), "a queue pair", verbs::destroyQp);
  }

  private void connect(int peer, ByteBuffer address) {
    if ((address.getInt() != 0) != port.offer.isRoce()) {
      throw JobFailure.inTransport(
          rank,
          "rank %s uses %s, but rank %s is on %s. Set %s on each host to a port of the same network."
              .formatted(
                  rank,
                  port.description(),
                  peer,
                  port.offer.isRoce() ? "InfiniBand" : "RoCE",
                  Port.DEVICE_VARIABLE));
    }
    boolean global = address.getInt() != 0 || port.offer.needsGrh();
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment state = IbvStruct.QP_ATTR.allocate(arena);
      IbvField.PORT.set(state, port.offer.number());
      IbvField.ACCESS.set(state, IbvConstants.ACCESS_REMOTE_WRITE);
      move(
          peer,
          state,
          IbvConstants.QPS_INIT,
          IbvConstants.QP_PKEY_INDEX | IbvConstants.QP_PORT | IbvConstants.QP_ACCESS_FLAGS);

      IbvField.PEER_LID.set(state, address.getInt());
      IbvField.PATH_MTU.set(state, Math.min(port.offer.mtu(), address.getInt()));
      IbvField.PEER_GID
          .slice(state)
          .copyFrom(MemorySegment.ofBuffer(address).asSlice(0, GID_BYTES));
      IbvField.PEER_QP.set(
          state, address.getInt(address.position() + GID_BYTES + Integer.BYTES * rank));
      IbvField.IS_GLOBAL.set(state, global ? 1 : 0);
      IbvField.GID_INDEX.set(state, port.gidIndex);
      IbvField.HOP_LIMIT.set(state, HOP_LIMIT);
      IbvField.PATH_PORT.set(state, port.offer.number());
      IbvField.RNR_TIMER.set(state, RETRY_AFTER_640_MICROSECONDS);
      int path = IbvConstants.QP_AV | IbvConstants.QP_PATH_MTU | IbvConstants.QP_DEST_QPN;
      int receiving =
          IbvConstants.QP_RQ_PSN
              | IbvConstants.QP_MAX_DEST_RD_ATOMIC
              | IbvConstants.QP_MIN_RNR_TIMER;
      move(peer, state, IbvConstants.QPS_RTR, path | receiving);

      IbvField.TIMEOUT.set(state, ACK_TIMEOUT_EXPONENT);
      IbvField.RETRIES.set(state, MAX_RETRIES);
      IbvField.RNR_RETRIES.set(state, ENDLESS_RETRIES);
      int retrying =
          IbvConstants.QP_TIMEOUT | IbvConstants.QP_RETRY_CNT | IbvConstants.QP_RNR_RETRY;
      move(
          peer,
          state,
          IbvConstants.QPS_RTS,
          retrying | IbvConstants.QP_SQ_PSN | IbvConstants.QP_MAX_QP_RD_ATOMIC);
    }
  }

  private void move(int peer, MemorySegment attributes, int state, int mask) {
    IbvField.QP_STATE.set(attributes, state);
    check(
        verbs.modifyQp(queuePairs[peer], attributes.address(), IbvConstants.QP_STATE | mask),
        "a connection to rank " + peer);
  }

  private long own(long handle, String what, LongConsumer destroy) {
    if (handle == 0) {
      throw refused(what, lastError());
    }
    teardown.push(() -> destroy.accept(handle));
    return handle;
  }

  private static int lastError() {
    return LastError.getLastError(jnr.ffi.Runtime.getSystemRuntime());
  }

  private JobFailure refused(String what, int errno) {
    return JobFailure.inTransport(
        rank,
        "the RDMA device %s refused rank %s %s (errno %s). Check that \"ulimit -l\" is unlimited, and that %s and %s name a port that reaches the other hosts."
            .formatted(
                port.description(), rank, what, errno, Port.DEVICE_VARIABLE, Port.GID_VARIABLE));
  }
}
