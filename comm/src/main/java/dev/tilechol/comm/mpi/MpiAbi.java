package dev.tilechol.comm.mpi;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;

/** The sizes, handles and constants in which families of MPI libraries differ. */
record MpiAbi(
    String name,
    int handleBytes,
    int statusBytes,
    long world,
    long byteType,
    long errorsReturn,
    long nullRequest,
    long nullInfo,
    int sharedType,
    int anySource,
    int threadSerialized) {

  /** MPICH and those that share its ABI: Intel MPI, MVAPICH and Cray MPICH. */
  static final MpiAbi MPICH =
      new MpiAbi(
          "MPICH ABI", 4, 20, 0x44000000, 0x4c00010d, 0x54000001, 0x2c000000, 0x1c000000, 1, -2, 2);

  static final MpiAbi STANDARD =
      new MpiAbi("MPI 5 standard ABI", 8, 32, 0x101, 0x247, 0x143, 0x180, 0x130, 221, -1, 2048);

  /** Open MPI's handles are the addresses of its globals. */
  static MpiAbi openMpi(SymbolLookup symbols) {
    return new MpiAbi(
        "Open MPI ABI",
        8,
        24,
        symbols.findOrThrow("ompi_mpi_comm_world").address(),
        symbols.findOrThrow("ompi_mpi_byte").address(),
        symbols.findOrThrow("ompi_mpi_errors_return").address(),
        symbols.findOrThrow("ompi_request_null").address(),
        symbols.findOrThrow("ompi_mpi_info_null").address(),
        0,
        -1,
        2);
  }

  long handleAt(MemorySegment handles, int index) {
    return handleBytes == Integer.BYTES
        ? handles.getAtIndex(ValueLayout.JAVA_INT, index)
        : handles.getAtIndex(ValueLayout.JAVA_LONG, index);
  }

  void clearRequest(MemorySegment requests, int index) {
    if (handleBytes == Integer.BYTES) {
      requests.setAtIndex(ValueLayout.JAVA_INT, index, (int) nullRequest);
    } else {
      requests.setAtIndex(ValueLayout.JAVA_LONG, index, nullRequest);
    }
  }
}
