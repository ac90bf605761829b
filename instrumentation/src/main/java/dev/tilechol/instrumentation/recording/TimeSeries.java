package dev.tilechol.instrumentation.recording;

import java.util.Arrays;

/**
 * Sums of several channels over equal windows of time. When a run outgrows the windows, neighbours
 * merge, so memory stays fixed. Not thread-safe.
 */
public final class TimeSeries {
  public static final int MAX_WINDOWS = 512;

  /** Windows start at about a microsecond. */
  private static final int FIRST_SHIFT = 10;

  private final long startNanos;
  private final double[][] sums;
  private int shift = FIRST_SHIFT;

  TimeSeries(long startNanos, int channels) {
    this.startNanos = startNanos;
    sums = new double[channels][MAX_WINDOWS];
  }

  /** A finished series, from the values that {@link #windows} gave for each channel. */
  public TimeSeries(long startNanos, long windowNanos, double[][] windows) {
    this(startNanos, windows.length);
    if (Long.bitCount(windowNanos) != 1 || windowNanos < 0 || windowNanos > 1L << 50) {
      throw new IllegalArgumentException("a window cannot last " + windowNanos + " ns");
    }
    shift = Long.numberOfTrailingZeros(windowNanos);
    for (int channel = 0; channel < windows.length; channel++) {
      if (windows[channel].length > MAX_WINDOWS) {
        throw new IllegalArgumentException("a channel has over " + MAX_WINDOWS + " windows");
      }
      System.arraycopy(windows[channel], 0, sums[channel], 0, windows[channel].length);
    }
  }

  public long windowNanos() {
    return 1L << shift;
  }

  /** A copy of a channel's sums from the start of the run, without the zeros at its end. */
  public double[] windows(int channel) {
    int length = MAX_WINDOWS;
    while (length > 0 && sums[channel][length - 1] == 0) {
      length--;
    }
    return Arrays.copyOf(sums[channel], length);
  }

  public double total(int channel) {
    double total = 0;
    for (double sum : sums[channel]) {
      total += sum;
    }
    return total;
  }

  void add(int channel, long atNanos, double amount) {
    // An event at the very end of a window belongs to it, since the run may end there.
    sums[channel][window(atNanos - 1)] += amount;
  }

  /** Adds an amount evenly over an interval. */
  void spread(int channel, long fromNanos, long toNanos, double amount) {
    if (amount == 0) {
      return;
    }
    int last = window(toNanos - 1);
    long from = Math.max(fromNanos, startNanos);
    int first = Math.min(window(from), last);
    if (first == last) {
      sums[channel][last] += amount;
      return;
    }
    double rate = amount / (double) (toNanos - from);
    for (int window = first; window <= last; window++) {
      long to = Math.min(toNanos, startNanos + ((window + 1L) << shift));
      sums[channel][window] += rate * (double) (to - from);
      from = to;
    }
  }

  private int window(long nanos) {
    long offset = Math.max(0, nanos - startNanos);
    while (offset >> shift >= MAX_WINDOWS) {
      mergeNeighbours();
    }
    return (int) (offset >> shift);
  }

  private void mergeNeighbours() {
    for (double[] channel : sums) {
      for (int window = 0; window < MAX_WINDOWS / 2; window++) {
        channel[window] = channel[2 * window] + channel[2 * window + 1];
      }
      Arrays.fill(channel, MAX_WINDOWS / 2, MAX_WINDOWS, 0);
    }
    shift++;
  }
}
