package dev.tilechol.lab.experiments;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.statistics.inference.MannWhitneyUTest;

/**
 * Two sets of times under the two-sided Wilcoxon-Mann-Whitney rank-sum test.
 *
 * @param ratio B's time over A's: the Hodges-Lehmann estimate, which is the median over all pairs
 * @param low the least ratio that the test does not reject; NaN if it could reject none
 * @param high the greatest such ratio, or NaN
 */
public record RankSumComparison(double ratio, double low, double high, double pValue) {
  /** The greatest chance of showing a difference where there is none. */
  public static final double LEVEL = 0.05;

  /** With fewer times on each side, even sets that do not overlap miss the level. */
  public static final int ENOUGH = 4;

  public static RankSumComparison of(double[] a, double[] b) {
    double[] logs =
        Arrays.stream(a)
            .flatMap(x -> Arrays.stream(b).map(y -> Math.log(y / x)))
            .sorted()
            .toArray();
    int k = criticalCount(a.length, b.length);
    return new RankSumComparison(
        Math.exp(MedianInterval.middle(logs)),
        k < 0 ? Double.NaN : Math.exp(logs[k]),
        k < 0 ? Double.NaN : Math.exp(logs[logs.length - 1 - k]),
        test(a, b));
  }

  /** Whether these are enough times for any difference to be shown. */
  public boolean couldDiffer() {
    return !Double.isNaN(low);
  }

  /** Whether a difference is shown. The test and the interval can disagree only over ties. */
  public boolean differs() {
    return pValue <= LEVEL && (low > 1 || high < 1);
  }

  /** The greatest number of pairs in the minority order that the test still rejects, or -1. */
  private static int criticalCount(int m, int n) {
    double[] steps = IntStream.range(0, n).asDoubleStream().toArray();
    int rejected = -1;
    int accepted = m * n / 2;
    while (accepted - rejected > 1) {
      int count = (rejected + accepted) / 2;
      // Distinct values, which between them exceed a step exactly count times.
      double[] sample = new double[m];
      Arrays.setAll(sample, i -> Math.clamp(count - (long) i * n, 0, n) - (i + 1.0) / (m + 1));
      if (test(sample, steps) <= LEVEL) {
        rejected = count;
      } else {
        accepted = count;
      }
    }
    return rejected;
  }

  private static double test(double[] a, double[] b) {
    double p = MannWhitneyUTest.withDefaults().test(a, b).getPValue();
    // Times that are all equal have no variance, and so get no p-value.
    return Double.isNaN(p) ? 1 : Math.min(1, p);
  }
}
