package dev.tilechol.comm.verbs;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The structs of infiniband/verbs.h that are used here, with their sizes on 64-bit Linux. */
enum IbvStruct {
  CONTEXT(328),
  DEVICE(664),
  DEVICE_ATTR(232),
  PORT_ATTR(52),
  MR(48),
  QP(160),
  SRQ_INIT_ATTR(24),
  QP_INIT_ATTR(64),
  QP_ATTR(144),
  SGE(16),
  SEND_WR(128),
  RECV_WR(32),
  WC(48);

  /** Room for the fields that newer versions of the library append. */
  private static final int SLACK_BYTES = 64;

  private final int bytes;

  IbvStruct(int bytes) {
    this.bytes = bytes;
  }

  int bytes() {
    return bytes;
  }

  int allocatedBytes() {
    return bytes + SLACK_BYTES;
  }

  /** A zeroed instance. */
  MemorySegment allocate(Arena arena) {
    return arena.allocate(allocatedBytes(), Long.BYTES);
  }

  /** The instance that the library has at the address. */
  @SuppressWarnings("restricted")
  MemorySegment at(long address) {
    return MemorySegment.ofAddress(address).reinterpret(bytes);
  }
}
