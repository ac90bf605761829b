package dev.tilechol.instrumentation.diagnosis;

import dev.tilechol.instrumentation.recording.Counter;
import dev.tilechol.instrumentation.recording.Counter.OfClass;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.instrumentation.recording.Recording;
import dev.tilechol.instrumentation.recording.TimeSeries;
import java.util.OptionalDouble;

/** Every rank's sums, laid on one grid of equal windows that covers the run. */
public final class TimeWindows {
  public static final int COUNT = 200;

  private final RecordedRun run;
  private final int workers;
  private final double windowNanos;
  private final double[][][] byRank;
  private final double[][] overRanks;

  TimeWindows(RecordedRun run) {
    this.run = run;
    workers = run.workers();
    windowNanos = (double) run.nanos() / COUNT;
    int channels = run.recordings().getFirst().shape().channels();
    byRank = new double[run.ranks()][channels][COUNT];
    overRanks = new double[channels][COUNT];
    long origin = run.startNanos();
    for (int rank = 0; rank < byRank.length; rank++) {
      for (int channel = 0; channel < channels; channel++) {
        double[] sums = byRank[rank][channel];
        resample(run.recordings().get(rank), channel, origin, sums);
        for (int window = 0; window < COUNT; window++) {
          overRanks[channel][window] += sums[window];
        }
      }
    }
  }

  /** Shares out each of a rank's own windows among those it overlaps, which keeps every total. */
  private void resample(Recording recording, int channel, long origin, double[] into) {
    TimeSeries series = recording.series();
    double[] sums = series.windows(channel);
    double start = (double) (recording.startNanos() - origin) / windowNanos;
    double end = (double) (recording.corrected(recording.endNanos()) - origin) / windowNanos;
    double width = (double) series.windowNanos() / windowNanos;
    for (int source = 0; source < sums.length; source++) {
      double from = start + source * width;
      double to = Math.min(from + width, end);
      int first = Math.min((int) from, COUNT - 1);
      int last = Math.min((int) to, COUNT - 1);
      if (last <= first) {
        into[first] += sums[source];
        continue;
      }
      for (int window = first; window <= last; window++) {
        double overlap = (window == last ? to : window + 1) - Math.max(from, window);
        into[window] += sums[source] * overlap / (to - from);
      }
    }
  }

  RecordedRun run() {
    return run;
  }

  int taskClasses() {
    return run.taskClasses().size();
  }

  public double nanos(WindowRange span) {
    return windowNanos * span.length();
  }

  /** All the worker time that a span had to give. */
  public double capacity(WindowRange span) {
    return nanos(span) * workers;
  }

  public double sum(Counter channel, WindowRange span) {
    return span.sum(overRanks[channel.index()]);
  }

  public double sum(Counter channel, int rank, WindowRange span) {
    return span.sum(byRank[rank][channel.index()]);
  }

  public double sum(OfClass channel, int taskClass, WindowRange span) {
    return span.sum(overRanks[channel.index(taskClass)]);
  }

  /** The worker time in tasks of one of several levels. */
  double onLevel(int level, WindowRange span) {
    return span.sum(overRanks[run.recordings().getFirst().shape().levelChannel(level)]);
  }

  /** The sum over all ranks and task classes. */
  double overClasses(OfClass channel, WindowRange span) {
    return overClasses(overRanks, channel, span);
  }

  double overClasses(OfClass channel, int rank, WindowRange span) {
    return overClasses(byRank[rank], channel, span);
  }

  private double overClasses(double[][] channels, OfClass channel, WindowRange span) {
    double sum = 0;
    for (int taskClass = 0; taskClass < taskClasses(); taskClass++) {
      sum += span.sum(channels[channel.index(taskClass)]);
    }
    return sum;
  }

  /** The share of all worker time that went into tasks. */
  double utilization(WindowRange span) {
    return Math.min(1, overClasses(OfClass.BUSY, span) / capacity(span));
  }

  double utilization(int rank, WindowRange span) {
    int rankWorkers = run.recordings().get(rank).shape().workers();
    return Math.min(1, overClasses(OfClass.BUSY, rank, span) / (nanos(span) * rankWorkers));
  }

  int busiestRank(WindowRange span) {
    int busiest = 0;
    double most = -1;
    for (int rank = 0; rank < run.ranks(); rank++) {
      double utilization = utilization(rank, span);
      if (utilization > most) {
        busiest = rank;
        most = utilization;
      }
    }
    return busiest;
  }

  /**
   * How many times longer a rank's tasks took than the other ranks' flop rates predict. A slow rank
   * is slow at everything, so the figure must hold with any one task class left out.
   */
  double slowdown(int rank, WindowRange span) {
    double least = slowdownWithout(-1, rank, span).orElse(1);
    for (int leftOut = 0; leftOut < taskClasses(); leftOut++) {
      least = Math.min(least, slowdownWithout(leftOut, rank, span).orElse(least));
    }
    return least;
  }

  private OptionalDouble slowdownWithout(int leftOut, int rank, WindowRange span) {
    double taken = 0;
    double predicted = 0;
    for (int taskClass = 0; taskClass < taskClasses(); taskClass++) {
      double busy = span.sum(byRank[rank][OfClass.BUSY.index(taskClass)]);
      double flops = span.sum(byRank[rank][OfClass.FLOPS.index(taskClass)]);
      double othersFlops = sum(OfClass.FLOPS, taskClass, span) - flops;
      if (taskClass != leftOut && flops >= 1 && othersFlops >= 1) {
        taken += busy;
        predicted += flops * (sum(OfClass.BUSY, taskClass, span) - busy) / othersFlops;
      }
    }
    return predicted > 0 ? OptionalDouble.of(taken / predicted) : OptionalDouble.empty();
  }

  /** How much the critical path grew in a span, as a share of the span's length. */
  double chainShare(WindowRange span) {
    double before = greatest(Counter.PATH, new WindowRange(0, span.from()));
    return Math.min(
        1, (greatest(Counter.PATH, new WindowRange(0, span.to())) - before) / nanos(span));
  }

  /** The share of the time that a channel fills on the rank where it is largest. */
  double greatestShare(Counter channel, WindowRange span) {
    return Math.min(1, greatest(channel, span) / nanos(span));
  }

  /** A channel's sum on the rank where it is largest. */
  public double greatest(Counter channel, WindowRange span) {
    double greatest = 0;
    for (int rank = 0; rank < run.ranks(); rank++) {
      greatest = Math.max(greatest, sum(channel, rank, span));
    }
    return greatest;
  }
}
