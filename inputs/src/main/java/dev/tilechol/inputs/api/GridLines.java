package dev.tilechol.inputs.api;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Evenly spaced values of one coordinate. A single line has an infinite step. */
record GridLines(double first, double step, int count) {
  /** Values that differ by less than this share of the grid's size lie on one line. */
  private static final double SAME_LINE = 1e-6;

  /** How far from its line a value may lie, in steps. */
  private static final double SLACK = 0.05;

  /**
   * The lines on which the values lie, if they lie on any, in a grid whose longer side is given.
   */
  static GridLines nearest(double[] values, double size) {
    double[] sorted = Arrays.stream(values).sorted().toArray();
    double[] gaps =
        IntStream.range(1, sorted.length)
            .mapToDouble(i -> sorted[i] - sorted[i - 1])
            .filter(gap -> gap > SAME_LINE * size)
            .toArray();
    if (gaps.length == 0) {
      return new GridLines(sorted[0], Double.POSITIVE_INFINITY, 1);
    }
    // Rounding errors cancel in the mean of the single steps, which can then measure a wide hole.
    double least = Arrays.stream(gaps).min().orElseThrow();
    double single = Arrays.stream(gaps).filter(gap -> gap < 1.5 * least).average().orElseThrow();
    int steps = Arrays.stream(gaps).mapToInt(gap -> (int) Math.rint(gap / single)).sum();
    return new GridLines(sorted[0], (sorted[sorted.length - 1] - sorted[0]) / steps, steps + 1);
  }

  boolean hold(double[] values) {
    return Arrays.stream(values)
        .map(value -> (value - first) / step)
        .allMatch(steps -> Math.abs(steps - Math.rint(steps)) <= SLACK);
  }
}
