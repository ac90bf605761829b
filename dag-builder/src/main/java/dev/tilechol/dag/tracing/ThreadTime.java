package dev.tilechol.dag.tracing;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.function.LongSupplier;

/**
 * One thread's processor time, for many short stretches of work. Reading it takes a system call,
 * which would add a twentieth to finely split tasks. So for a short while after each reading the
 * thread is taken to have its core, and the next reading makes up for any error.
 */
final class ThreadTime {
  static final long TRUSTED_NANOS = 250_000;

  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final LongSupplier PROCESSOR =
      THREADS.isCurrentThreadCpuTimeSupported() && THREADS.isThreadCpuTimeEnabled()
          ? THREADS::getCurrentThreadCpuTime
          : System::nanoTime;

  /** A stretch's time on the processor, and by the clock on the wall. */
  record Lap(long cpuNanos, long wallNanos) {}

  private final LongSupplier processor;
  private final LongSupplier wall;
  private long cpuAtReading;
  private long wallAtReading;
  private long cpuAtLap;
  private long wallAtLap;

  /** Starts the first stretch, on the calling thread. */
  ThreadTime() {
    this(PROCESSOR, System::nanoTime);
  }

  ThreadTime(LongSupplier processor, LongSupplier wall) {
    this.processor = processor;
    this.wall = wall;
    cpuAtReading = processor.getAsLong();
    wallAtReading = wall.getAsLong();
    cpuAtLap = cpuAtReading;
    wallAtLap = wallAtReading;
  }

  /** Ends a stretch and starts the next. */
  Lap lap() {
    long now = wall.getAsLong();
    return lapAt(now, now - wallAtReading >= TRUSTED_NANOS);
  }

  /** The same for a stretch that is the last, or in which the thread may have slept. */
  Lap exactLap() {
    return lapAt(wall.getAsLong(), true);
  }

  private Lap lapAt(long now, boolean read) {
    if (read) {
      cpuAtReading = processor.getAsLong();
      wallAtReading = now;
    }
    long cpu = Math.max(cpuAtLap, cpuAtReading + now - wallAtReading);
    var lap = new Lap(cpu - cpuAtLap, now - wallAtLap);
    cpuAtLap = cpu;
    wallAtLap = now;
    return lap;
  }
}
