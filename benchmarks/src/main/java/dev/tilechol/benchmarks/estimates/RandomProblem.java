package dev.tilechol.benchmarks.estimates;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Kernel;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** A covariance over points, drawn from all the kinds that the solver is meant for. */
record RandomProblem(String layout, Points points, Covariance covariance) {
  private static final List<String> LAYOUTS =
      List.of("grid", "even", "even", "crowded", "clusters", "tracks", "repeats", "sphere");

  /** With a nugget from 1e-8 to 1 of the variance, in one to three dimensions. */
  static RandomProblem of(int n, Random random) {
    String layout = LAYOUTS.get(random.nextInt(LAYOUTS.size()));
    int dimensions = List.of(1, 2, 2, 2, 2, 2, 3).get(random.nextInt(7));
    double range = Math.pow(10, -2 * random.nextDouble());
    Points points =
        switch (layout) {
          case "grid" -> Points.grid(n, dimensions);
          case "sphere" -> sphere(n, random);
          default -> scattered(layout, n, dimensions, random);
        };
    range *= points.isLonLat() ? 10_000 : 1;
    Covariance field =
        switch (random.nextInt(8)) {
          case 0, 1, 2 -> Covariance.of(Kernel.EXPONENTIAL, 1, range);
          case 3 -> Covariance.of(Kernel.GAUSSIAN, 1, range);
          case 4 -> Covariance.of(Kernel.WENDLAND, 1, range);
          default -> Matern.of(1, range, 0.2 + 2.8 * random.nextDouble());
        };
    return new RandomProblem(
        layout, points, field.withNugget(Math.pow(10, -8 * random.nextDouble())));
  }

  private static Points sphere(int n, Random random) {
    return Points.lonLat(
        random.doubles(n, -180, 180).toArray(),
        random.doubles(n, -1, 1).map(z -> Math.toDegrees(Math.asin(z))).toArray());
  }

  private static Points scattered(String layout, int n, int dimensions, Random random) {
    double[][] axes = new double[dimensions][n];
    for (double[] axis : axes) {
      double[] from = random.doubles(n).toArray();
      double[] to = random.doubles(n).toArray();
      for (int i = 0; i < n; i++) {
        axis[i] =
            switch (layout) {
              case "crowded" -> Math.pow(from[i], 3);
              case "clusters" -> from[i % 12] + Math.pow(0.6, i % 12) / 10 * random.nextGaussian();
              case "tracks" -> from[i % 15] + (to[i % 15] - from[i % 15]) * i / n;
              case "repeats" -> from[i / 3];
              default -> from[i];
            };
      }
    }
    return Points.euclidean(axes);
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%d %s in %d, %s, nugget %.0e",
        points.size(),
        layout,
        points.dimensions(),
        covariance.formula(value -> String.format(Locale.ROOT, "%.2g", value)),
        covariance.nugget());
  }
}
