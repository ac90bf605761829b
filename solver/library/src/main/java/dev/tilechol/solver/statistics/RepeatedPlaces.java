package dev.tilechol.solver.statistics;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Finds the points that are at one place and time. */
public final class RepeatedPlaces {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private RepeatedPlaces() {}

  /**
   * For each eligible point, the first eligible one with the same coordinates; for any other,
   * itself.
   */
  public static int[] firstRows(double[][] axes, IntPredicate eligible) {
    int[] first = IntStream.range(0, axes[0].length).toArray();
    // Sorting by a digest of the place, and then by row, brings each place's rows together.
    long[] keys =
        Arrays.stream(first)
            .filter(eligible)
            .mapToLong(row -> digest(axes, row) << 32 | row)
            .sorted()
            .toArray();
    for (int b = 1; b < keys.length; b++) {
      int row = (int) keys[b];
      for (int a = b - 1; a >= 0 && keys[a] >> 32 == keys[b] >> 32 && first[row] == row; a--) {
        int earlier = (int) keys[a];
        if (Arrays.stream(axes).allMatch(axis -> axis[earlier] == axis[row])) {
          first[row] = first[earlier];
        }
      }
    }
    return first;
  }

  /** Labels as a coordinate: for each row, the first that has its label. */
  public static double[] asAxis(List<String> labels) {
    Map<String, Integer> first = new HashMap<>();
    return Vectors.of(row -> first.computeIfAbsent(labels.get(row), _ -> row), labels.size());
  }

  private static long digest(double[][] axes, int row) {
    long digest = 0;
    for (double[] axis : axes) {
      // Adding zero turns -0.0 into 0.0.
      long bits = Double.doubleToLongBits(axis[row] + 0.0);
      digest = (Long.rotateLeft(digest, 31) ^ bits ^ (bits >>> 32)) * GOLDEN_RATIO;
    }
    return digest >>> 32;
  }
}
