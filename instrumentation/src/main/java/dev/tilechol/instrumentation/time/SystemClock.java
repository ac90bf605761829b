package dev.tilechol.instrumentation.time;

final class SystemClock implements Clock {
  @Override
  public long nanos() {
    return System.nanoTime();
  }
}
