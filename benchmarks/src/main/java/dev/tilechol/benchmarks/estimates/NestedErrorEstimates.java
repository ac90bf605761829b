package dev.tilechol.benchmarks.estimates;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Kernel;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.Likelihood;
import dev.tilechol.solver.api.Mean;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.api.SolverBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;

/**
 * The nested factorization's reported errors over its true ones. The truth is a flat factor at a
 * far tighter tolerance or, for the large problems, a closed form.
 */
final class NestedErrorEstimates {
  private static final int PROBLEMS = 200;
  private static final int LARGE_SIDE = 448;

  private final List<Double> likelihoodRatios = new ArrayList<>();
  private final List<Double> determinantRatios = new ArrayList<>();
  private int retried;
  private int leftToFlat;
  private double worstError;

  void run(Bench bench) {
    for (int seed = 0; likelihoodRatios.size() < PROBLEMS; seed++) {
      var random = new Random(new SplittableRandom(seed).nextLong());
      compare(bench, RandomProblem.of(4200 + random.nextInt(1000), random), random);
    }
    for (double range : List.of(0.01, 0.1)) {
      for (double nugget : List.of(1e-4, 1.0)) {
        compareLarge(
            Covariance.of(Kernel.GAUSSIAN, 1, range)
                .withNugget(nugget)
                .over(Points.grid(LARGE_SIDE * LARGE_SIDE, 2)),
            gaussianGrid(range, nugget));
      }
    }
    double[] line = new Random(1).doubles(200_000, 0, 2000).sorted().toArray();
    compareLarge(
        Covariance.of(Kernel.EXPONENTIAL, 1, 1).over(Points.euclidean(line)),
        IntStream.range(1, line.length)
            .mapToDouble(i -> Math.log(-Math.expm1(-2 * (line[i] - line[i - 1]))))
            .sum());
    bench.figure("nested factorizations", determinantRatios.size());
    bench.figure("  that took a second try", retried);
    bench.figure("  further problems that went on with the flat one", leftToFlat);
    summarize(bench, "  loglik_error over the true error", likelihoodRatios);
    summarize(bench, "  logdet_error over the true error", determinantRatios);
    bench.figure("  worst error of loglik", worstError);
  }

  private static void summarize(Bench bench, String name, List<Double> ratios) {
    List<Double> sorted = ratios.stream().sorted().toList();
    bench.atLeast(name + ", least", sorted.getFirst(), 1);
    bench.atMost(name + ", median", sorted.get(sorted.size() / 2), 30);
  }

  private void compare(Bench bench, RandomProblem problem, Random random) {
    Covariance covariance = problem.covariance();
    double[] noise =
        random.doubles(problem.points().size()).map(_ -> random.nextGaussian()).toArray();
    List<String> warnings = new ArrayList<>();
    try (Solver flat =
            Solver.builder()
                .tolerance(Math.clamp(1e-6 * covariance.nugget(), 1e-13, 1e-9))
                .onWarning(_ -> {})
                .build();
        Solver nested = nested().onWarning(warnings::add).build();
        Cholesky exact = flat.factor(covariance.over(problem.points()))) {
      double[] values = exact.multiplyL(noise);
      GaussianProcess process =
          GaussianProcess.of(problem.points(), values)
              .withMean(Mean.known(0))
              .condition(nested, covariance);
      if (process.factor().factorization() != FactorizationKind.NESTED) {
        leftToFlat++;
        return;
      }
      Likelihood found = process.likelihood();
      double inDeterminant = found.logDeterminant() - exact.logDeterminant();
      double error =
          Math.abs(
                  inDeterminant
                      + found.quadraticForm()
                      - Arrays.stream(noise).map(g -> g * g).sum())
              / 2;
      likelihoodRatios.add(found.error() / error);
      determinantRatios.add(
          process.factor().accuracy().logDeterminantError() / Math.abs(inDeterminant));
      worstError = Math.max(worstError, error);
      retried += warnings.stream().anyMatch(text -> text.contains("factoring again")) ? 1 : 0;
      double least = Math.min(likelihoodRatios.getLast(), determinantRatios.getLast());
      if (least < 2) {
        bench.figure("  close: " + problem, least);
      }
    }
  }

  private void compareLarge(SymmetricMatrix matrix, double logDeterminant) {
    try (Solver solver = nested().onWarning(_ -> {}).build();
        Cholesky factor = solver.factor(matrix)) {
      determinantRatios.add(
          factor.accuracy().logDeterminantError()
              / Math.abs(factor.logDeterminant() - logDeterminant));
    }
  }

  /** The field's matrix is a Kronecker square, so its eigenvalues are products of one axis's. */
  private static double gaussianGrid(double range, double nugget) {
    SymmetricMatrix axis =
        Covariance.of(Kernel.GAUSSIAN, 1, range).over(Points.grid(LARGE_SIDE, 1));
    var a = new DMatrixRMaj(LARGE_SIDE, LARGE_SIDE);
    Arrays.setAll(a.data, at -> axis.get(at / LARGE_SIDE, at % LARGE_SIDE));
    var eigen = DecompositionFactory_DDRM.eig(LARGE_SIDE, false, true);
    if (!eigen.decompose(a)) {
      throw new IllegalStateException("the eigenvalues did not converge");
    }
    double[] values =
        IntStream.range(0, LARGE_SIDE).mapToDouble(i -> eigen.getEigenvalue(i).real).toArray();
    return Arrays.stream(values)
        .flatMap(x -> Arrays.stream(values).map(y -> Math.log(x * y + nugget)))
        .sum();
  }

  private static SolverBuilder nested() {
    return Solver.builder().factorization(FactorizationKind.NESTED);
  }
}
