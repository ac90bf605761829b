package dev.tilechol.benchmarks.estimates;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.Topic;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Kernel;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.Likelihood;
import dev.tilechol.solver.api.NotPositiveDefiniteException;
import dev.tilechol.solver.api.Observations;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.api.SolverBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The estimated errors over the true ones, on random problems with dense answers. */
public final class ErrorEstimates implements Topic {
  private static final int PROBLEMS = 40;

  private final List<Double> likelihoodRatios = new ArrayList<>();
  private final List<Double> determinantRatios = new ArrayList<>();
  private final List<Double> defaultErrors = new ArrayList<>();
  private int breakdowns;

  @Override
  public void run(Bench bench) {
    for (int seed = 0; seed < PROBLEMS; seed++) {
      compare(new Random(1000L * seed + 12345));
    }
    bench.figure("flat factorizations", likelihoodRatios.size());
    bench.figure("more that broke down at a given tolerance", breakdowns);
    summarize(bench, "loglik_error over the true error", likelihoodRatios);
    summarize(bench, "estimated over true error of logdet", determinantRatios);
    bench.atMost(
        "worst error of loglik at the default tolerance",
        defaultErrors.stream().mapToDouble(error -> error).max().orElseThrow(),
        0.01);
    new NestedErrorEstimates().run(bench);
  }

  private static void summarize(Bench bench, String name, List<Double> ratios) {
    List<Double> sorted = ratios.stream().sorted().toList();
    bench.atLeast(name + ", least", sorted.getFirst(), 1);
    bench.figure(name + ", median", sorted.get(sorted.size() / 2));
  }

  private void compare(Random random) {
    int n = 1500 + random.nextInt(2000);
    Points points = points(n, random);
    double nugget = Math.pow(10, -1 - 6 * random.nextDouble());
    Covariance covariance = covariance(random).withNugget(nugget);
    double[] noise = random.doubles(n).map(_ -> random.nextGaussian()).toArray();
    Observations data;
    Likelihood truth;
    try (Solver dense = quiet().tolerance(0).tileSize(500).build();
        Cholesky factor = dense.factor(covariance.over(points))) {
      data = GaussianProcess.of(points, factor.multiplyL(noise));
      truth = data.condition(dense, covariance).likelihood();
    }
    int tileSize = List.of(128, 256, 512, 1024, n).get(random.nextInt(5));
    for (double share : List.of(Double.NaN, 1e-5, 1e-3, 1e-1)) {
      SolverBuilder options = quiet().tileSize(tileSize).ranks(1 + random.nextInt(3));
      boolean given = !Double.isNaN(share);
      try (Solver solver = (given ? options.tolerance(share * nugget) : options).build();
          GaussianProcess process = data.condition(solver, covariance)) {
        Likelihood found = process.likelihood();
        double error = Math.abs(found.value() - truth.value());
        likelihoodRatios.add(found.error() / error);
        determinantRatios.add(
            process.factor().accuracy().logDeterminantError()
                / Math.abs(found.logDeterminant() - truth.logDeterminant()));
        if (!given) {
          defaultErrors.add(error);
        }
      } catch (NotPositiveDefiniteException _) {
        breakdowns++;
      }
    }
  }

  private static SolverBuilder quiet() {
    return Solver.builder().onWarning(_ -> {});
  }

  /** A grid, or points that are even or crowd towards a corner, in one to three dimensions. */
  private static Points points(int n, Random random) {
    int dimensions = List.of(1, 2, 2, 2, 3).get(random.nextInt(5));
    int crowding = random.nextInt(3);
    if (crowding == 0) {
      return Points.grid(n, dimensions);
    }
    double[][] axes = new double[dimensions][];
    for (int axis = 0; axis < dimensions; axis++) {
      axes[axis] = random.doubles(n).map(x -> crowding == 1 ? x : x * x * x).toArray();
    }
    return Points.euclidean(axes);
  }

  private static Covariance covariance(Random random) {
    double range = Math.pow(10, -2 * random.nextDouble());
    return switch (random.nextInt(5)) {
      case 0 -> Covariance.of(Kernel.EXPONENTIAL, 1, range);
      case 1 -> Covariance.of(Kernel.GAUSSIAN, 1, range);
      case 2 -> Covariance.of(Kernel.WENDLAND, 1, Math.sqrt(range));
      default -> Matern.of(1, range, 0.3 + 2.5 * random.nextDouble());
    };
  }
}
