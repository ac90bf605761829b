package dev.tilechol.instrumentation.diagnosis;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/** The levels from {@code lowest} to {@code highest}, and their share of some time. */
record LevelRange(int lowest, int highest, double share) {
  /** Levels run side by side, so a few together may have to be named. */
  private static final double MOST = 0.6;

  /**
   * The fewest neighbouring levels that hold most of a span's time; empty for a graph of one level.
   *
   * @param weight how much a moment of work in each window counts
   */
  static Optional<LevelRange> chief(
      TimeWindows windows, WindowRange span, IntToDoubleFunction weight) {
    double[] nanos = new double[windows.run().levels()];
    for (int window = span.from(); window < span.to() && nanos.length > 1; window++) {
      double counts = weight.applyAsDouble(window);
      for (int level = 0; level < nanos.length; level++) {
        nanos[level] += counts * windows.onLevel(level, WindowRange.of(window));
      }
    }
    double total = Arrays.stream(nanos).sum();
    for (int count = 1; count <= nanos.length && total > 0; count++) {
      double[] sums = new double[nanos.length - count + 1];
      for (int lowest = 0; lowest < sums.length; lowest++) {
        sums[lowest] = Arrays.stream(nanos, lowest, lowest + count).sum();
      }
      int best = PhaseSegmentation.indexOfGreatest(sums);
      if (sums[best] >= MOST * total) {
        return Optional.of(new LevelRange(best, best + count - 1, sums[best] / total));
      }
    }
    return Optional.empty();
  }

  String text() {
    return lowest == highest
        ? "level " + lowest
        : "levels " + lowest + (highest == lowest + 1 ? " and " : " to ") + highest;
  }
}
