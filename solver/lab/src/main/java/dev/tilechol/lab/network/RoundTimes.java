package dev.tilechol.lab.network;

import dev.tilechol.lab.experiments.MedianInterval;
import dev.tilechol.lab.experiments.RankSumComparison;

/** The seconds that one thing took, in each of several rounds. */
public final class RoundTimes {
  /** What is slower by no more than this factor counts as no slower. */
  public static final double SLACK = 1.05;

  private final double[] seconds;
  private final double median;

  public RoundTimes(double... seconds) {
    this.seconds = seconds.clone();
    median = MedianInterval.of(seconds).value();
  }

  public double median() {
    return median;
  }

  /** Whether a rank-sum test shows these times to exceed the others by more than the slack. */
  public boolean slowerThan(RoundTimes other) {
    return median > SLACK * other.median
        && RankSumComparison.of(other.seconds, seconds).low() > SLACK;
  }
}
