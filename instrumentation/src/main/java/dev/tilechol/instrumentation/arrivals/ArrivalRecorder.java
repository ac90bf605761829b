package dev.tilechol.instrumentation.arrivals;

import dev.tilechol.instrumentation.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Sums up one rank's shared steps, in a fixed amount of memory. Safe for many threads. */
public final class ArrivalRecorder {
  static final int MAX_SAMPLE = 512;

  /** A step has a laggard if it goes on for this share of its length after its median arrival. */
  private static final double LAGGARD_SHARE = 0.2;

  private final Clock clock;
  private final int rankWorkers;
  private final SplittableRandom random = new SplittableRandom(0);
  private final long[] sample = new long[MAX_SAMPLE];
  private int sampled;
  private long stride = 1;
  private long steps;
  private long laggards;
  private long reclaimableNanos;
  private long workerNanos;
  private double interquartileNanos;

  public ArrivalRecorder(Clock clock, int workers) {
    this.clock = clock;
    rankWorkers = workers;
  }

  /** A task offers the parts of a step to other workers. */
  public StepArrivals stepOpened() {
    return new StepArrivals(clock.nanos());
  }

  /**
   * The worker has just finished a part of another's step.
   *
   * @param last whether that ends the step
   */
  public synchronized void helperArrived(StepArrivals step, int worker, boolean last) {
    step.helperArrived(worker, rankWorkers, clock.nanos());
    if (last) {
      add(step.sortedNanos());
    }
  }

  /** As {@link #helperArrived}, for the step's own worker and its last part. */
  public synchronized void ownerArrived(StepArrivals step, boolean last) {
    step.ownerArrived(clock.nanos());
    if (last) {
      add(step.sortedNanos());
    }
  }

  private void add(long[] sortedNanos) {
    int workers = sortedNanos.length;
    if (workers < 2) {
      return;
    }
    long last = sortedNanos[workers - 1];
    long sum = 0;
    for (long nanos : sortedNanos) {
      sum += nanos;
    }
    workerNanos += workers * last;
    reclaimableNanos += workers * last - sum;
    interquartileNanos += quantile(sortedNanos, 0.75) - quantile(sortedNanos, 0.25);
    laggards += quantile(sortedNanos, 0.5) < (1 - LAGGARD_SHARE) * (double) last ? 1 : 0;
    if (steps++ % stride == 0) {
      // The arrivals of one step depend on one another, so the sample takes only one.
      double nanos = (double) sortedNanos[random.nextInt(workers)];
      keep(Math.round(1e6 * nanos * workers / (double) sum));
    }
  }

  /** A full sample drops every other step, and from then on takes half as many. */
  private void keep(long millionths) {
    if (sampled == MAX_SAMPLE) {
      sampled /= 2;
      stride *= 2;
      for (int i = 0; i < sampled; i++) {
        sample[i] = sample[2 * i];
      }
    }
    sample[sampled++] = millionths;
  }

  /** Interpolates between neighbours, as R and NumPy do by default. */
  private static double quantile(long[] sorted, double share) {
    double place = share * (sorted.length - 1);
    int below = (int) place;
    return (double) sorted[below] + (place - below) * (double) (sorted[below + 1] - sorted[below]);
  }

  public synchronized ArrivalSums totals() {
    List<Long> kept = new ArrayList<>();
    for (int i = 0; i < sampled; i++) {
      kept.add(sample[i]);
    }
    return new ArrivalSums(
        steps, laggards, reclaimableNanos, workerNanos, Math.round(interquartileNanos), kept);
  }
}
