package dev.tilechol.comm.mpi;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.tilechol.comm.transport.NativeFunction;
import dev.tilechol.comm.transport.SharedMemoryWindow;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Lets the ranks of a host wake each other's progress threads. MPI can only be polled, and every
 * poll that finds nothing has taken a core from a worker for no gain.
 *
 * <p>A signal is a Linux futex in the shared window, and a count of the frames sent to its rank.
 *
 * <p>Each waking also costs a worker its cache. So the signals are muted while every rank of the
 * job allows delay, and a thread then finds several messages when its sleep runs out.
 */
final class PeerWakeups {
  /** One signal, with a cache line to itself. It starts as zeros. */
  static final long BYTES = 64;

  private static final long STATE = 0;
  private static final long FRAMES = 8;

  /** In rank 0's signal: how many ranks allow delay. */
  private static final long PATIENT_RANKS = 16;

  private static final int AWAKE = 0;
  private static final int ASLEEP = 1;
  private static final int RAISED = 2;
  private static final int FUTEX_WAIT = 0;
  private static final int FUTEX_WAKE = 1;
  private static final long SECOND_NANOS = 1_000_000_000;
  private static final VarHandle INT = JAVA_INT.varHandle();
  private static final VarHandle LONG = JAVA_LONG.varHandle();

  private final SharedMemoryWindow signals;
  private final MemorySegment own;
  private final int futex;
  private final int ranks;
  private final boolean spansJob;
  private final AtomicBoolean patient = new AtomicBoolean();
  private final NativeFunction systemCall = NativeFunction.ofC("syscall");
  private final MemorySegment timeout = Arena.ofAuto().allocate(JAVA_LONG, 2);

  private PeerWakeups(SharedMemoryWindow signals, int rank, int ranks, int futex) {
    this.ranks = ranks;
    spansJob = signals.parts().size() == ranks;
    this.signals = signals;
    this.futex = futex;
    own = signals.partOf(rank);
  }

  /** Empty without a window, and where the number of the system call is not known. */
  static Optional<PeerWakeups> in(SharedMemoryWindow signals, int rank, int ranks) {
    if (signals.parts().isEmpty() || !"Linux".equals(System.getProperty("os.name"))) {
      return Optional.empty();
    }
    return switch (System.getProperty("os.arch", "")) {
      case "amd64" -> Optional.of(new PeerWakeups(signals, rank, ranks, 202));
      case "aarch64" -> Optional.of(new PeerWakeups(signals, rank, ranks, 98));
      default -> Optional.empty();
    };
  }

  /** Tells a rank that a frame has been sent to it, if it is on this host. */
  void announceFrame(int destination, boolean urgent) {
    MemorySegment signal = signals.partOf(destination);
    if (signal.byteSize() > 0) {
      long _ = (long) LONG.getAndAdd(signal, FRAMES, 1L);
      if (urgent || !areMuted()) {
        raise(signal);
      }
    }
  }

  /** Any thread, even after the window is gone. */
  void allowDelay(boolean allowed) {
    if (!spansJob || patient.getAndSet(allowed) == allowed) {
      return;
    }
    try {
      // Whoever kept a signal muted read the full count before this update, so these calls follow
      // it.
      if ((int) INT.getAndAdd(signals.partOf(0), PATIENT_RANKS, allowed ? 1 : -1) == ranks) {
        signals.parts().values().forEach(this::raise);
      }
    } catch (IllegalStateException _) {
      // As in wake().
    }
  }

  /** Whether every rank of the job has a signal here. */
  boolean spansJob() {
    return spansJob;
  }

  /** How many frames have been announced to this rank. */
  long announcedFrames() {
    return (long) LONG.getVolatile(own, FRAMES);
  }

  /**
   * Ends this rank's sleep or its next one, unless the signals are muted. Any thread, even after
   * the window is gone.
   */
  void wake() {
    try {
      if (!areMuted()) {
        raise(own);
      }
    } catch (IllegalStateException _) {
      // The window is freed only when the thread that slept here has ended.
    }
  }

  void sleep(long nanos) {
    if (INT.compareAndSet(own, STATE, AWAKE, ASLEEP)) {
      timeout.setAtIndex(JAVA_LONG, 0, nanos / SECOND_NANOS);
      timeout.setAtIndex(JAVA_LONG, 1, nanos % SECOND_NANOS);
      systemCall.call(futex, own.address() + STATE, FUTEX_WAIT, ASLEEP, timeout.address());
    }
    // This swap reads any signal that it erases, so the poll after it sees what was raised for.
    int _ = (int) INT.getAndSet(own, STATE, AWAKE);
  }

  private boolean areMuted() {
    return spansJob && (int) INT.getVolatile(signals.partOf(0), PATIENT_RANKS) == ranks;
  }

  private void raise(MemorySegment signal) {
    if ((int) INT.getAndSet(signal, STATE, RAISED) == ASLEEP) {
      systemCall.call(futex, signal.address() + STATE, FUTEX_WAKE, 1);
    }
  }
}
