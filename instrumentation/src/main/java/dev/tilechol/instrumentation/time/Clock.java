package dev.tilechol.instrumentation.time;

/** A source of time that never runs backwards. Safe to read from any thread. */
@FunctionalInterface
public interface Clock {
  /** This process's monotonic clock. */
  Clock SYSTEM = new SystemClock();

  /** Nanoseconds since an arbitrary origin. */
  long nanos();
}
