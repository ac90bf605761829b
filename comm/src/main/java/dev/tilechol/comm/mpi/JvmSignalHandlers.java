package dev.tilechol.comm.mpi;

import dev.tilechol.comm.transport.NativeFunction;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * The JVM's handlers of faults, as they were before any MPI was loaded. Compiled code finds nulls
 * and safepoints by SIGSEGV. libfabric takes that signal for a crash, and has no switch against it.
 */
final class JvmSignalHandlers {
  /** SIGILL, SIGBUS on Linux, SIGFPE, SIGBUS on macOS, and SIGSEGV. */
  private static final int[] SIGNALS = {4, 7, 8, 10, 11};

  /** More than a struct sigaction takes on any system. */
  private static final int ACTION_BYTES = 256;

  private final NativeFunction sigaction = NativeFunction.ofC("sigaction");
  private final MemorySegment actions =
      Arena.global().allocate((long) SIGNALS.length * ACTION_BYTES, Long.BYTES);

  /** Records the handlers that are installed now. */
  JvmSignalHandlers() {
    for (int i = 0; i < SIGNALS.length; i++) {
      sigaction.call(SIGNALS[i], 0, action(i));
    }
  }

  void restore() {
    for (int i = 0; i < SIGNALS.length; i++) {
      sigaction.call(SIGNALS[i], action(i), 0);
    }
  }

  private long action(int index) {
    return actions.address() + (long) index * ACTION_BYTES;
  }
}
