package dev.tilechol.cli.data;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Tells rows that were copied, as by joining a file twice, from repeated measurements. */
final class Copies {
  private Copies() {}

  /**
   * The rows that only repeat an earlier one.
   *
   * @param rows those to look at, in rising order
   * @param place a row's coordinates and time
   * @param content all else that is read of a row
   */
  static BitSet find(
      int[] rows, IntFunction<List<?>> place, IntFunction<List<?>> content, double[] values) {
    // For each repeated place, its rows by their content.
    List<List<List<Integer>>> places =
        group(suspects(rows, place), place).stream()
            .filter(same -> same.size() > 1)
            .map(same -> group(same, content))
            .toList();
    int factor = 0;
    int repeatedRows = 0;
    for (List<Integer> equal : places.stream().flatMap(Collection::stream).toList()) {
      factor = BigInteger.valueOf(factor).gcd(BigInteger.valueOf(equal.size())).intValue();
      repeatedRows += equal.size();
    }
    // Where every row stands k times, the whole file was repeated, true repeats and all.
    int times = repeatedRows == rows.length ? factor : 1;
    boolean chance = times == 1 && tiesAreChance(places, rows, values);
    var copies = new BitSet();
    for (List<List<Integer>> atPlace : places) {
      for (List<Integer> equal : atPlace) {
        int kept = atPlace.size() == 1 && !chance ? 1 : equal.size() / times;
        equal.subList(kept, equal.size()).forEach(copies::set);
      }
    }
    return copies;
  }

  /**
   * Whether a file with true repeats has no more places of equal values than those would give: by
   * rounding, or because a value such as 0 is common everywhere.
   */
  private static boolean tiesAreChance(
      List<List<List<Integer>>> places, int[] rows, double[] values) {
    double[] differences =
        places.stream()
            .filter(place -> place.size() > 1)
            .mapToDouble(
                place ->
                    Math.abs(values[place.get(0).getFirst()] - values[place.get(1).getFirst()]))
            .filter(difference -> difference > 0)
            .sorted()
            .toArray();
    if (differences.length == 0) {
      return false;
    }
    double[] sorted = Arrays.stream(rows).mapToDouble(row -> values[row] + 0.0).sorted().toArray();
    double resolution = Double.POSITIVE_INFINITY;
    for (int i = 1; i < sorted.length; i++) {
      resolution =
          sorted[i] > sorted[i - 1] ? Math.min(resolution, sorted[i] - sorted[i - 1]) : resolution;
    }
    double expected = differences.length * resolution / differences[differences.length / 2];
    int ties = 0;
    for (List<List<Integer>> place : places) {
      if (place.size() == 1) {
        double value = values[place.getFirst().getFirst()];
        int elsewhere =
            below(sorted, Math.nextUp(value)) - below(sorted, value) - place.getFirst().size();
        expected += (double) elsewhere / sorted.length;
        ties++;
      }
    }
    // Generous bounds on a Poisson count; one tie is no evidence unless it is very unlikely.
    return expected > 0.02 && ties <= 1 + expected + 2 * Math.sqrt(expected);
  }

  private static int below(double[] sorted, double value) {
    int low = 0;
    for (int high = sorted.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (sorted[middle] < value) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The rows whose place has the hash of another's, which spares a map of all the rows. */
  private static List<Integer> suspects(int[] rows, IntFunction<List<?>> place) {
    long[] keys =
        Arrays.stream(rows)
            .mapToLong(row -> (long) hash(place.apply(row)) << 32 | row)
            .sorted()
            .toArray();
    return IntStream.range(0, keys.length)
        .filter(
            i ->
                (i > 0 && keys[i - 1] >> 32 == keys[i] >> 32)
                    || (i + 1 < keys.length && keys[i + 1] >> 32 == keys[i] >> 32))
        .mapToObj(i -> (int) keys[i])
        .toList();
  }

  /** A list's own hash collides all over a grid of whole numbers. */
  private static int hash(List<?> cells) {
    long hash = 0;
    for (Object cell : cells) {
      hash = Long.rotateLeft((hash + cell.hashCode()) * 0x9e3779b97f4a7c15L, 29);
    }
    return Long.hashCode(hash);
  }

  private static List<List<Integer>> group(List<Integer> rows, IntFunction<List<?>> key) {
    var groups = new LinkedHashMap<List<?>, List<Integer>>();
    for (int row : rows) {
      groups.computeIfAbsent(key.apply(row), _ -> new ArrayList<>()).add(row);
    }
    return List.copyOf(groups.values());
  }
}
