package dev.tilechol.cli.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.DoubleStream;

/** Numbers that instruments, GIS and surveys write where there is no value. */
final class FillCodes {
  /** Such as 1e20, 9.97e36 and the largest float. */
  private static final float HUGE = 1e20f;

  /** A code of up to this many digits is still told from its neighbours in single precision. */
  private static final int FLOAT_DIGITS = 7;

  /** Fewer other values than this say too little to rule out a plain number such as 99. */
  private static final int FEW = 5;

  /** How many times the width of its column a power of ten must lie outside it. */
  private static final int ROUND_WIDTHS = 20;

  private static final double[] CODES = codes();

  private FillCodes() {}

  /** Whether a value has the form of a code: a run of nines, or the like. */
  static boolean isCode(double value) {
    double size = Math.abs(value);
    return size >= 9
        && (value < 0 || value > 9.95)
        && ((float) size >= HUGE
            || isRound(value)
            || Arrays.binarySearch(CODES, size) >= 0
            || (size < 1e7 && Arrays.binarySearch(CODES, (float) size) >= 0));
  }

  /** Whether a value is a power of ten that serves as a code: from -1000 down, or from 1e10 up. */
  static boolean isRound(double value) {
    double size = Math.abs(value);
    return (value <= -1000 || value >= 1e10)
        && (float) size < HUGE
        && (float) size == (float) Math.pow(10, Math.rint(Math.log10(size)));
  }

  /** The codes in a column that lie far outside the rest of it. NaN is no value. */
  static List<Double> find(double[] values) {
    var counts = new TreeMap<Double, Integer>();
    for (double value : values) {
      if (isCode(value)) {
        counts.merge(value, 1, Integer::sum);
      }
    }
    if (counts.isEmpty()) {
      return List.of();
    }
    double[] rest =
        Arrays.stream(values).filter(v -> !Double.isNaN(v) && !isCode(v)).sorted().toArray();
    if (rest.length == 0) {
      return List.of();
    }
    var far = new ArrayList<Double>();
    far.addAll(beyond(counts.tailMap(rest[rest.length - 1], false), rest, 1));
    far.addAll(beyond(counts.headMap(rest[0], false).descendingMap(), rest, -1));
    return far;
  }

  /** Walks outwards on one side. A code that is near the rest joins it; one that is far ends it. */
  private static List<Double> beyond(NavigableMap<Double, Integer> codes, double[] rest, int side) {
    double edge = side > 0 ? rest[rest.length - 1] : rest[0];
    for (var code : codes.entrySet()) {
      if (isFar(code.getKey(), code.getValue(), edge, rest)) {
        return List.copyOf(codes.tailMap(code.getKey(), true).keySet());
      }
      edge = code.getKey();
    }
    return List.of();
  }

  /**
   * The yardstick is the tail on the code's own side, from the median to the edge, so that a skewed
   * column keeps its long tail. The likelier a number is to be real, the more tails it must lie
   * out.
   */
  private static boolean isFar(double code, int count, double edge, double[] rest) {
    double size = Math.abs(code);
    double gap = Math.abs(code - edge);
    if ((float) size >= HUGE) {
      return size > 1e4 * Math.abs(edge);
    }
    if (isRound(code)) {
      double width = rest[rest.length - 1] - rest[0];
      return rest.length >= FEW && width > 0 && gap > Math.max(size / 4, ROUND_WIDTHS * width);
    }
    boolean plain = code > -99 && code < 999.5;
    if (gap < size / 4 || (plain && (rest.length < FEW || rest[0] == rest[rest.length - 1]))) {
      return false;
    }
    // A column that is otherwise never negative, unless the code is the next step of a grid.
    if (code <= -99 && edge >= 0 && rest.length >= 4 * FEW && gap != nextAbove(rest) - rest[0]) {
      return true;
    }
    double tail = Math.abs(edge - rest[rest.length / 2]);
    double tails = code <= -99 ? 0.5 : count > 2 ? 1 : 2;
    if (plain && code > edge) {
      // A normal tail is two or three times as long as its part up to the ninth decile.
      double body = rest[9 * rest.length / 10] - rest[rest.length / 2];
      tails *= tail > 3 * body ? Math.min(tail / (3 * body), 4) : 1;
    }
    // A small sample shows less of its tail.
    return gap
        > tails
            * (1 + 8.0 / rest.length)
            * Math.max(tail, (rest[rest.length - 1] - rest[0]) / rest.length);
  }

  private static double nextAbove(double[] sorted) {
    return Arrays.stream(sorted).filter(value -> value > sorted[0]).findFirst().orElse(sorted[0]);
  }

  private static double[] codes() {
    DoubleStream.Builder all = DoubleStream.builder();
    for (double code :
        new double[] {
          255, 998, 999.25, 9998, 99998, 32767, 32768, 65535, 2147483647, 2147483648.0, 4294967295.0
        }) {
      all.add(code);
    }
    for (String digit : List.of("6", "7", "8", "9")) {
      for (int whole = digit.equals("9") ? 1 : 3; whole <= 12; whole++) {
        for (int decimals = 0; decimals <= 6 && whole + decimals < 16; decimals++) {
          double code = Double.parseDouble(digit.repeat(whole) + "." + digit.repeat(decimals));
          all.add(code).add(whole + decimals <= FLOAT_DIGITS ? (float) code : code);
        }
      }
    }
    return all.build().sorted().toArray();
  }
}
