package dev.tilechol.instrumentation.recording;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * What a chain of tasks did lately: a few steps that follow one another in time. The chain is that
 * of the inputs that arrived last. A step is the channel that workers waiting for it are charged
 * to. Immutable.
 */
final class ChainHistory {
  private static final int STEPS = 8;
  static final int BYTES = STEPS * (Long.BYTES + Short.BYTES);

  /** A chain that has not started: whoever waits for it waits for the scheduler. */
  static final ChainHistory EMPTY = new ChainHistory(new long[STEPS], new short[STEPS]);

  // Step i lasts from ends[i - 1] to ends[i]; the first reaches back without limit.
  private final long[] ends;
  private final short[] channels;

  private ChainHistory(long[] ends, short[] channels) {
    this.ends = ends;
    this.channels = channels;
  }

  /** A chain that begins at the given time. */
  static ChainHistory from(long nanos) {
    long[] ends = new long[STEPS];
    Arrays.fill(ends, nanos);
    return new ChainHistory(ends, EMPTY.channels);
  }

  long endNanos() {
    return ends[STEPS - 1];
  }

  /** This history with one more step, for which the least telling one makes room. */
  ChainHistory then(int channel, long endNanos) {
    if (endNanos <= endNanos()) {
      return this;
    }
    long[] newEnds = ends.clone();
    short[] newChannels = channels.clone();
    if (channels[STEPS - 1] != channel) {
      int drop = leastTelling(endNanos);
      newEnds[drop - 1] = ends[drop];
      if (drop == 1) {
        newChannels[0] = channels[1];
      }
      System.arraycopy(ends, drop + 1, newEnds, drop, STEPS - 1 - drop);
      System.arraycopy(channels, drop + 1, newChannels, drop, STEPS - 1 - drop);
    }
    newEnds[STEPS - 1] = endNanos;
    newChannels[STEPS - 1] = (short) channel;
    return new ChainHistory(newEnds, newChannels);
  }

  /** The step that is shortest for its age: a wait that reaches back to it is long beside it. */
  private int leastTelling(long now) {
    int least = 1;
    double leastShare = Double.MAX_VALUE;
    for (int step = 1; step < STEPS; step++) {
      double share = (double) (ends[step] - ends[step - 1]) / (double) (now - ends[step - 1]);
      if (share < leastShare) {
        least = step;
        leastShare = share;
      }
    }
    return least;
  }

  /** Charges idle time, spread evenly over an interval, to the steps that overlap the interval. */
  void charge(long fromNanos, long toNanos, double idleNanos, TimeSeries series) {
    double rate = idleNanos / (double) (toNanos - fromNanos);
    long from = fromNanos;
    for (int step = 0; step < STEPS && from < toNanos; step++) {
      long to = step == STEPS - 1 ? toNanos : Math.min(toNanos, ends[step]);
      if (to > from) {
        series.spread(channels[step], from, to, rate * (double) (to - from));
        from = to;
      }
    }
  }

  void write(ByteBuffer out) {
    for (int step = 0; step < STEPS; step++) {
      out.putLong(ends[step]).putShort(channels[step]);
    }
  }

  static ChainHistory read(ByteBuffer in) {
    ChainHistory history = new ChainHistory(new long[STEPS], new short[STEPS]);
    for (int step = 0; step < STEPS; step++) {
      history.ends[step] = in.getLong();
      history.channels[step] = in.getShort();
    }
    return history;
  }
}
