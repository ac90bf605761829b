package dev.tilechol.solver.nested;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Kernel;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.inputs.covariance.Embedding;
import dev.tilechol.inputs.matrix.PointCovariance;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.engine.Dense;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.factorization.Factorization;
import dev.tilechol.solver.factorization.FactorizationMethod.Factored;
import dev.tilechol.solver.factorization.InputMatrix;
import dev.tilechol.solver.factorization.LikelihoodError;
import dev.tilechol.solver.factorization.Projection;
import dev.tilechol.solver.factorization.RowOrder.Scaling;
import dev.tilechol.tlr.dense.Matrix;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Nested factors with small leaves, so that many levels drop something, against dense answers. */
class NestedPropertiesTest {
  private static final int LEAF = 10;
  private static final double THRESHOLD = 1e-4;

  @SuppressWarnings("ArrayRecordComponent")
  private record Problem(Points points, Covariance covariance, double[] noise, Random random) {
    static Problem of(int seed) {
      var random = new Random(7919L * seed + 1);
      int n = 300 + random.nextInt(300);
      int layout = random.nextInt(4);
      double[][] axes = new double[List.of(1, 2, 2, 2, 3).get(random.nextInt(5))][n];
      for (double[] axis : axes) {
        double[] u = random.doubles(n).toArray();
        Arrays.setAll(
            axis,
            i ->
                switch (layout) {
                  case 0 -> u[i / 2];
                  case 1 -> u[i % 5] + Math.pow(0.4, i % 5) / 8 * random.nextGaussian();
                  default -> u[i];
                });
      }
      double range = 0.05 + random.nextDouble() / 2;
      Covariance field =
          switch (random.nextInt(5)) {
            case 0 -> Covariance.of(Kernel.GAUSSIAN, 3, range);
            case 1 -> Covariance.of(Kernel.WENDLAND, 3, range);
            case 2 -> Matern.of(3, range, 0.3 + 2 * random.nextDouble());
            default -> Covariance.of(Kernel.EXPONENTIAL, 3, range);
          };
      double nugget = Math.pow(10, -2.5 * random.nextDouble());
      return new Problem(
          Points.euclidean(axes),
          field.withNugget(nugget),
          random.doubles(n, 0, nugget).toArray(),
          random);
    }

    SymmetricMatrix matrix() {
      return covariance.over(points, noise);
    }

    <R> R factored(int threads, Function<Factorization, R> use) {
      try (Solver solver = Solver.builder().threads(threads).build()) {
        PointCovariance geometry = new InputMatrix(matrix()).geometry().orElseThrow();
        var method = NestedMethod.of(Engine.of(solver).context(), geometry, LEAF).orElseThrow();
        Factorization factor = ((Factored) method.attempt(THRESHOLD, false)).factorization();
        assertThat(factor.tiles().levels()).isGreaterThan(5);
        return use.apply(factor);
      }
    }

    void check(BiConsumer<Factorization, Dense> claims) {
      factored(
          2,
          factor -> {
            claims.accept(factor, Dense.of(matrix()));
            return true;
          });
    }
  }

  @Property(seed = "1", tries = 25)
  void theReportedErrorsCoverTheLikelihoods(@ForAll @IntRange(max = 100_000) int seed) {
    Problem.of(seed)
        .check(
            (factor, dense) -> {
              double[] z = Dense.times(dense.l(), Dense.noise(factor.order().size(), seed));
              Matrix w = whitened(factor, z);
              LikelihoodError error = factor.likelihoodError(w);
              double logDeterminant = factor.logDeterminant() + factor.order().logDeterminant();
              double form = w.squaredNorm() + error.quadraticCorrection();

              assertThat(logDeterminant)
                  .isCloseTo(
                      dense.logDeterminant(), within(factor.accuracy().logDeterminantError()));
              assertThat((logDeterminant + form) / 2)
                  .isCloseTo(
                      (dense.logDeterminant() + Dense.dot(z, dense.solve(z))) / 2,
                      within(error.total()));
            });
  }

  /** Draws are L g, so E = L⁻¹ A L⁻ᵀ - I says how far their covariance is from A. */
  @Property(seed = "2", tries = 12)
  void drawsHaveTheCovarianceToWithinTheMeasuredDistortion(
      @ForAll @IntRange(max = 100_000) int seed) {
    Problem.of(seed)
        .check(
            (factor, dense) -> {
              int n = factor.order().size();
              double[][] units = new double[n][n];
              IntStream.range(0, n).forEach(i -> units[i][i] = 1);
              double[][] l =
                  factor.order().through(units, Scaling.NONE, factor::multiplyL, Scaling.MULTIPLY);
              double[][] white = Arrays.stream(l).map(dense::whiten).toArray(double[][]::new);
              double squares = 0;
              for (int i = 0; i < n; i++) {
                for (int j = 0; j < n; j++) {
                  double entry = -units[i][j];
                  for (int k = 0; k < n; k++) {
                    entry += white[i][k] * white[j][k];
                  }
                  squares += entry * entry;
                }
              }
              double distortion = factor.accuracy().distortion();

              // Seven probes know a norm to within half, even if its matrix has a rank of only 2.
              assertThat(Math.sqrt(squares))
                  .isBetween(distortion / 2 - 1e-9, 2 * distortion + 1e-9)
                  .isLessThan(0.1);
            });
  }

  @Property(seed = "3", tries = 15)
  void solutionsRefineThemselves(@ForAll @IntRange(max = 100_000) int seed) {
    Problem.of(seed)
        .check(
            (factor, dense) -> {
              double[] b = Dense.noise(factor.order().size(), seed);
              double[] x =
                  factor.order()
                      .through(new double[][] {b}, Scaling.DIVIDE, factor::solve, Scaling.DIVIDE)[
                      0];

              // The product may be off by 4e-9 of the variance, 3, for each unit of the solution.
              assertThat(Dense.distance(Dense.times(dense.a(), x), b))
                  .isLessThan(2 * 3 * 4e-9 * Dense.norm(x));
            });
  }

  @Property(seed = "4", tries = 25)
  void krigingIsRightInsideAndOutsideTheData(@ForAll @IntRange(max = 100_000) int seed) {
    Problem problem = Problem.of(seed);
    int count = 60;
    double[][] places = new double[problem.points().dimensions()][];
    Arrays.setAll(
        places,
        axis -> {
          double[] data = problem.points().coordinates(axis);
          return IntStream.range(0, count)
              .mapToDouble(i -> i < 10 ? data[i] : problem.random().nextDouble(-0.5, 1.5))
              .toArray();
        });
    var embedding = new Embedding(problem.covariance(), problem.points());
    double[][] data = embedding.axes(problem.points());
    double[][] sites = embedding.axes(Points.euclidean(places));
    problem.check(
        (factor, dense) -> {
          double[] z = Dense.times(dense.l(), Dense.noise(data[0].length, seed));
          Projection found = factor.project(sites, whitened(factor, z));
          double[] weights = dense.solve(z);
          for (int site = 0; site < count; site++) {
            double[] c = covariances(problem.covariance(), data, sites, site);
            double explained = Dense.dot(c, dense.solve(c));
            double left = 3 - explained + problem.covariance().nugget();

            assertThat(found.products()[0][site])
                .isCloseTo(Dense.dot(c, weights), within(THRESHOLD * Math.sqrt(left)));
            assertThat(found.squaredNorms()[site])
                .isCloseTo(explained, within(THRESHOLD * (3 + left)));
          }
        });
  }

  @Property(seed = "5", tries = 8)
  void threadsChangeNoBit(@ForAll @IntRange(max = 100_000) int seed) {
    Problem problem = Problem.of(seed);
    double[] z = Dense.noise(problem.points().size(), seed);
    double[][] sites = new Embedding(problem.covariance(), problem.points()).axes(problem.points());
    Function<Factorization, double[][]> results =
        factor -> {
          Projection projection = factor.project(sites, whitened(factor, z));
          return new double[][] {
            {factor.logDeterminant(), factor.accuracy().distortion()},
            projection.squaredNorms(),
            projection.products()[0]
          };
        };

    assertThat(problem.factored(3, results)).isDeepEqualTo(problem.factored(1, results));
  }

  private static Matrix whitened(Factorization factor, double[] z) {
    return factor.solveL(factor.order().toPositions(new double[][] {z}, Scaling.DIVIDE));
  }

  private static double[] covariances(
      Covariance covariance, double[][] data, double[][] sites, int site) {
    DoubleUnaryOperator correlation = covariance.correlation();
    double[] c = new double[data[0].length];
    for (int axis = 0; axis < data.length; axis++) {
      for (int i = 0; i < c.length; i++) {
        c[i] += Math.pow(data[axis][i] - sites[axis][site], 2);
      }
    }
    return Arrays.stream(c)
        .map(square -> covariance.variance() * correlation.applyAsDouble(Math.sqrt(square)))
        .toArray();
  }
}
