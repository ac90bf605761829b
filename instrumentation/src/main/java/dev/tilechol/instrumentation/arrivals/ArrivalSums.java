package dev.tilechol.instrumentation.arrivals;

import java.util.List;

/**
 * Sums over the steps that several of a rank's workers shared. In a step, t is a worker's time from
 * the step's start to the end of its last part.
 *
 * @param laggards the steps in which the last worker came long after the median one
 * @param reclaimableNanos Σ (max t - t)
 * @param workerNanos Σ max t, once for each worker of the step
 * @param interquartileNanos the sum of the steps' interquartile ranges of t
 * @param sample t over the mean of its step, in millionths, for one worker each of evenly spaced
 *     steps
 */
public record ArrivalSums(
    long steps,
    long laggards,
    long reclaimableNanos,
    long workerNanos,
    long interquartileNanos,
    List<Long> sample) {
  /** Of a rank that shared no step, or whose trace does not say. */
  public static final ArrivalSums NONE = new ArrivalSums(0, 0, 0, 0, 0, List.of());

  public ArrivalSums {
    if (laggards > steps || sample.size() > steps || reclaimableNanos > workerNanos) {
      throw new IllegalArgumentException("the figures of the workers' arrivals do not agree");
    }
  }
}
