package dev.tilechol.instrumentation.recording;

import org.jspecify.annotations.Nullable;

/** Turns a meter's running totals into pauses and compile time for each window of a run. */
final class JvmWatch {
  /** A run that ends sooner never loads the meter. */
  private static final long FIRST_NANOS = 500_000_000;

  private static final long PERIOD_NANOS = 10_000_000;

  private final JvmMeter meter;
  private JvmMeter.@Nullable Reading last;
  private long lastNanos;
  private long dueNanos;

  JvmWatch(JvmMeter meter, long startNanos) {
    this.meter = meter;
    lastNanos = startNanos;
    dueNanos = startNanos + FIRST_NANOS;
  }

  /** Whether the caller should read the meter now. If so, nobody else is told to meanwhile. */
  boolean claim(long now) {
    if (now < dueNanos) {
      return false;
    }
    dueNanos = Long.MAX_VALUE;
    return true;
  }

  /** Needs no lock, so that a slow first reading holds up one worker only. */
  JvmMeter.Reading read() {
    return meter.read();
  }

  void record(JvmMeter.Reading reading, long now, Series series) {
    double pause = reading.pauseNanos();
    double compile = reading.compileNanos();
    if (last == null) {
      // The first totals reach back before the run; it gets its share by time.
      double share = Math.min(1, (double) (now - lastNanos) / Math.max(1, reading.uptimeNanos()));
      pause *= share;
      compile *= share;
    } else {
      pause -= last.pauseNanos();
      compile -= last.compileNanos();
    }
    series.spread(Channel.PAUSE.index(), lastNanos, now, pause);
    series.spread(Channel.COMPILE.index(), lastNanos, now, compile);
    last = reading;
    lastNanos = now;
    dueNanos = now + PERIOD_NANOS;
  }
}
