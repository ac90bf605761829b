package dev.tilechol.instrumentation.recording;

import org.jspecify.annotations.Nullable;

/** Turns a meter's running totals into sums for each window of a run. */
final class JvmSampler {
  /** A run that ends sooner never loads the meter. */
  private static final long FIRST_NANOS = 500_000_000;

  private static final long PERIOD_NANOS = 10_000_000;

  private final JvmMeter meter;
  private final TimeSeries series;
  private JvmMeter.@Nullable Reading last;
  private long lastNanos;
  private long dueNanos;

  JvmSampler(JvmMeter meter, TimeSeries series, long startNanos) {
    this.series = series;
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

  void record(JvmMeter.Reading reading, long now) {
    JvmMeter.Reading before = last == null ? JvmMeter.NONE.read() : last;
    // The first totals reach back before the run, which gets its share by time.
    long covered = Math.max(1, reading.uptimeNanos());
    double share = last == null ? Math.min(1, (double) (now - lastNanos) / (double) covered) : 1;
    spread(Counter.PAUSE, now, share, reading.pauseNanos() - before.pauseNanos());
    spread(Counter.COMPILE, now, share, reading.compileNanos() - before.compileNanos());
    spread(Counter.PROCESS_CPU, now, share, reading.cpuNanos() - before.cpuNanos());
    last = reading;
    lastNanos = now;
    dueNanos = now + PERIOD_NANOS;
  }

  private void spread(Counter channel, long now, double share, long nanos) {
    series.spread(channel.index(), lastNanos, now, share * (double) Math.max(0, nanos));
  }
}
