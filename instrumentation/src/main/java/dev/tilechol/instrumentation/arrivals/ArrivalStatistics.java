package dev.tilechol.instrumentation.arrivals;

import static dev.tilechol.instrumentation.text.Figures.percent;
import static dev.tilechol.instrumentation.text.Figures.seconds;

import dev.tilechol.instrumentation.api.ThreadArrivals;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** How evenly the workers of all ranks finished the steps that they shared. */
public final class ArrivalStatistics {
  /** From this share of all worker time on, the reclaimable time is worth a reader's attention. */
  private static final double TELLING_SHARE = 0.05;

  private ArrivalStatistics() {}

  public static Optional<ThreadArrivals> of(List<ArrivalSums> ranks) {
    double steps = 0;
    double laggards = 0;
    double reclaimable = 0;
    double worked = 0;
    double interquartile = 0;
    List<Long> pooled = new ArrayList<>();
    for (ArrivalSums rank : ranks) {
      steps += (double) rank.steps();
      laggards += (double) rank.laggards();
      reclaimable += (double) rank.reclaimableNanos();
      worked += (double) rank.workerNanos();
      interquartile += (double) rank.interquartileNanos();
      pooled.addAll(rank.sample());
    }
    if (steps == 0) {
      return Optional.empty();
    }
    List<Long> sample = thinned(pooled);
    boolean testable =
        sample.size() >= NormalityTests.MIN_SIZE
            && Collections.min(sample) < Collections.max(sample);
    NormalityTests tests = testable ? new NormalityTests(doubles(sample)) : null;
    return Optional.of(
        new ThreadArrivals(
            Math.round(steps),
            reclaimable / 1e9,
            reclaimable / Math.max(1, worked),
            interquartile / steps / 1e9,
            laggards / steps,
            sample.size(),
            tests == null ? Double.NaN : tests.dagostino(),
            tests == null ? Double.NaN : tests.shapiroWilk(),
            tests == null ? Double.NaN : tests.andersonDarling()));
  }

  private static List<Long> thinned(List<Long> pooled) {
    int stride = Math.ceilDiv(pooled.size(), NormalityTests.MAX_SIZE);
    List<Long> sample = new ArrayList<>();
    for (int i = 0; i < pooled.size(); i += stride) {
      sample.add(pooled.get(i));
    }
    return sample;
  }

  private static double[] doubles(List<Long> values) {
    double[] doubles = new double[values.size()];
    for (int i = 0; i < doubles.length; i++) {
      doubles[i] = values.get(i).doubleValue();
    }
    return doubles;
  }

  /** Whether the workers' uneven arrivals took enough of the run to be mentioned in a summary. */
  public static boolean areTelling(ThreadArrivals arrivals, double workerSeconds) {
    return arrivals.reclaimableSeconds() >= TELLING_SHARE * workerSeconds;
  }

  public static String sentence(ThreadArrivals arrivals) {
    return "Workers finished shared steps unevenly: "
        + seconds(arrivals.reclaimableSeconds())
        + " of their time, "
        + percent(arrivals.idleRatio())
        + " of that in such steps, came after their own parts had ended, and "
        + percent(arrivals.laggardShare())
        + " of the steps had a laggard.";
  }
}
