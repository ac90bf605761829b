package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix.Entries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** A random table and formula, with entries that share no code with the library's. */
final class RandomModel {
  private static final double[] WHITE = {0, 0.1, 0.01};

  private final SplittableRandom random;
  private final double[] x;
  private final double[] y;
  private final double[] t;
  private final int[] station;
  private final int[] metal;
  private final StringJoiner formula = new StringJoiner(" + ");
  private final List<Entries[]> terms = new ArrayList<>();
  private final boolean hasWhite;

  private record Piece(String text, Entries entries) {}

  /** Stations that are read day by day, or scattered points. The last rows have a new station. */
  RandomModel(int seed, int size) {
    random = new SplittableRandom(seed);
    x = random.doubles(size, 0, 10).toArray();
    y = random.doubles(size, 40, 50).toArray();
    t = random.doubles(size, 0, 100).toArray();
    int stations = random.nextInt(5, 60);
    boolean fixed = seed % 2 == 0;
    station = new int[size];
    for (int i = 0; i < size; i++) {
      // A scattered group lies in one strip, but its sites may lie anywhere.
      station[i] =
          i >= size - 5
              ? stations
              : fixed || i >= size - 20 ? i % stations : (int) (x[i] / 10 * stations);
      if (fixed && i < size - 5) {
        x[i] = x[station[i]];
        y[i] = y[station[i]];
        t[i] = Math.floorDiv(i, stations);
      }
    }
    metal = random.ints(size, 0, 3).toArray();
    for (int term = random.nextInt(1, 4); term > 0; term--) {
      addTerm();
    }
    hasWhite = random.nextBoolean();
    if (hasWhite) {
      formula.add("white(metal; variance=" + Arrays.toString(WHITE) + ")");
    }
  }

  String formula() {
    return formula.toString();
  }

  Points points() {
    return Points.euclidean(x, y)
        .withColumn("t", t)
        .withLabels("station", labels(station))
        .withLabels("metal", labels(metal));
  }

  double field(int i, int j) {
    double sum = 0;
    for (Entries[] factors : terms) {
      double product = 1;
      for (Entries factor : factors) {
        product *= factor.get(i, j);
      }
      sum += product;
    }
    return sum;
  }

  double white(int i) {
    return hasWhite ? WHITE[metal[i]] : 0;
  }

  private void addTerm() {
    List<Piece> pieces = new ArrayList<>();
    IntStream.range(0, random.nextInt(1, 3)).forEach(_ -> pieces.add(factor()));
    String text = String.join(" * ", pieces.stream().map(Piece::text).toList());
    if (random.nextInt(4) == 0) {
      double[] sd = {between(0.1, 1), between(0.3, 3), between(1, 10)};
      double[][] r = {{1, 0.8, -0.3}, {0.8, 1, 0.1}, {-0.3, 0.1, 1}};
      text += " * coregion(metal; sd=" + Arrays.toString(sd) + ", correlation=[0.8,-0.3,0.1])";
      pieces.add(new Piece("", (i, j) -> sd[metal[i]] * sd[metal[j]] * r[metal[i]][metal[j]]));
    } else {
      double variance = between(0.03, 3);
      text = text.replaceFirst(";", "; variance=" + variance + ",");
      pieces.add(new Piece("", (_, _) -> variance));
    }
    formula.add(text);
    terms.add(pieces.stream().map(Piece::entries).toArray(Entries[]::new));
  }

  private Piece factor() {
    double a = between(0.3, 10);
    double b = between(2, 60);
    return switch (random.nextInt(8)) {
      case 0 -> new Piece("group(station;)", (i, j) -> station[i] == station[j] ? 1 : 0);
      case 1 -> {
        double scale = between(0.6, 2);
        yield new Piece(
            "periodic(t; period=" + b + ", scale=" + scale + ")",
            (i, j) -> Math.exp(-2 * square(Math.sin(Math.PI * (t[i] - t[j]) / b) / scale)));
      }
      case 2, 3 -> kernel("t; range=" + b, (i, j) -> square((t[i] - t[j]) / b));
      case 4 ->
          kernel(
              "x,y; range=" + a, (i, j) -> square((x[i] - x[j]) / a) + square((y[i] - y[j]) / a));
      case 5 ->
          kernel(
              "y,t; range=[" + a + "," + b + "]",
              (i, j) -> square((y[i] - y[j]) / a) + square((t[i] - t[j]) / b));
      case 6 ->
          kernel(
              "x,y; anisotropy_ratio=3, anisotropy_angle=45, range=" + a,
              (i, j) ->
                  (square((x[i] - x[j] + y[i] - y[j]) / 3) + square(x[i] - x[j] - y[i] + y[j]))
                      / (2 * a * a));
      default -> {
        double[] cosines = Arrays.stream(y).map(lat -> Math.cos(Math.toRadians(lat))).toArray();
        yield kernel(
            "lonlat(x,y); range=" + 100 * a,
            (i, j) ->
                square(2 * 6371 / (100 * a))
                    * (haversine(y[i] - y[j]) + cosines[i] * cosines[j] * haversine(x[i] - x[j])));
      }
    };
  }

  private Piece kernel(String arguments, Entries squares) {
    int kind = random.nextInt(6);
    String name =
        List.of("exponential", "exponential", "gaussian", "matern", "wendland", "spherical")
            .get(kind);
    DoubleUnaryOperator f =
        switch (name) {
          case "exponential" -> d -> Math.exp(-d);
          case "gaussian" -> d -> Math.exp(-d * d / 2);
          case "matern" -> d -> (1 + d) * Math.exp(-d);
          case "wendland" -> d -> d < 1 ? square(square(1 - d)) * (4 * d + 1) : 0;
          default -> d -> d < 1 ? 1 - 1.5 * d + 0.5 * d * d * d : 0;
        };
    return new Piece(
        name + "(" + arguments + (name.equals("matern") ? ", smoothness=1.5)" : ")"),
        (i, j) -> f.applyAsDouble(Math.sqrt(squares.get(i, j))));
  }

  private double between(double least, double most) {
    return least * Math.pow(most / least, random.nextDouble());
  }

  private static double haversine(double degrees) {
    return square(Math.sin(Math.toRadians(degrees) / 2));
  }

  private static double square(double value) {
    return value * value;
  }

  private static String[] labels(int[] codes) {
    return Arrays.stream(codes).mapToObj(code -> "k" + code).toArray(String[]::new);
  }
}
