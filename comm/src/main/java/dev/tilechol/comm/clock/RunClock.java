package dev.tilechol.comm.clock;

import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.instrumentation.time.Clock;

/** Rank 0's time during a run, as another rank reads it from its own clock. */
public final class RunClock implements Clock {
  private final Clock local;
  private final Harmonizer harmonizer;
  private volatile ClockFit fit = ClockFit.IDENTITY;

  public RunClock(Endpoint endpoint, Clock local) {
    this.local = local;
    harmonizer = new Harmonizer(endpoint, local);
  }

  /** Sets the clock, and returns at the same instant on all ranks; collective. */
  public void startTogether() throws InterruptedException {
    harmonizer.start();
    fit = harmonizer.fit();
  }

  /** Measures how far the clock has run ahead of rank 0's since it was set; collective. */
  public long measureErrorNanos() throws InterruptedException {
    long now = local.nanos();
    return fit.toGlobal(now) - harmonizer.synchronize().toGlobal(now);
  }

  @Override
  public long nanos() {
    return fit.toGlobal(local.nanos());
  }
}
