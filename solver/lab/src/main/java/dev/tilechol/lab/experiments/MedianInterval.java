package dev.tilechol.lab.experiments;

import java.util.Arrays;
import org.apache.commons.statistics.distribution.BinomialDistribution;

/**
 * A sample's median, and an interval for the true one that assumes nothing of the distribution.
 *
 * @param confidence the chance that such an interval holds the true median: at least 95%, unless
 *     even the whole range of so small a sample has less
 */
public record MedianInterval(double value, double low, double high, double confidence) {
  /** The smallest sample whose range reaches 95%. */
  public static final int ENOUGH = 6;

  public static MedianInterval of(double[] sample) {
    double[] sorted = Arrays.stream(sample).sorted().toArray();
    int n = sorted.length;
    // The number of values below the true median is binomial. The interval that leaves k out at
    // each end misses it when at most k lie on one side.
    var below = BinomialDistribution.of(n, 0.5);
    int k = 0;
    while (2 * below.cumulativeProbability(k + 1) <= RankSumComparison.LEVEL) {
      k++;
    }
    return new MedianInterval(
        middle(sorted), sorted[k], sorted[n - 1 - k], 1 - 2 * below.cumulativeProbability(k));
  }

  static double middle(double[] sorted) {
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
