package dev.tilechol.solver.statistics;

import static dev.tilechol.solver.statistics.DenseProcess.uniform;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.solver.api.Coefficient;
import dev.tilechol.solver.api.Draws;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.api.Folds;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.Mean;
import dev.tilechol.solver.api.Observations;
import dev.tilechol.solver.api.Prediction;
import dev.tilechol.solver.api.Simulation;
import dev.tilechol.solver.api.Sites;
import dev.tilechol.solver.api.Solver;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Holds the statistics on a nested factor, whose L is not triangular, against those on a dense one.
 * There are enough rows for the default accuracy to give a loose threshold.
 */
class NestedStatisticsTest {
  private static final int N = 4200;
  private static final int SITES = 40;
  private static final Covariance MODEL = Matern.of(2, 0.1, 0.5).withNugget(0.02);
  private static final Sites ALL =
      Sites.of(Points.euclidean(uniform(N + SITES, 1), uniform(N + SITES, 2)))
          .withCovariate("height", uniform(N + SITES, 3))
          .withNoise(Arrays.stream(uniform(N + SITES, 4)).map(u -> u / 20).toArray());
  private static final Sites HELD = ALL.select(IntStream.range(N, N + SITES).toArray());

  private static Solver denseSolver;
  private static Solver nestedSolver;
  private static GaussianProcess dense;
  private static GaussianProcess nested;
  private static double distortion;

  @BeforeAll
  static void factorBoth() {
    denseSolver = Solver.builder().tolerance(0).build();
    nestedSolver = Solver.builder().factorization(FactorizationKind.NESTED).build();
    Sites observed = ALL.select(IntStream.range(0, N).toArray());
    double[] values =
        GaussianProcess.simulatePrior(nestedSolver, MODEL, observed, Draws.ofObservations(1, 5))
            .draw(0);
    Observations data = GaussianProcess.of(observed, values).withMean(Mean.linear());
    dense = data.condition(denseSolver, MODEL);
    nested = data.condition(nestedSolver, MODEL);
    distortion = nested.factor().accuracy().distortion();
    assertThat(nested.factor().factorization()).isEqualTo(FactorizationKind.NESTED);
    assertThat(distortion).isBetween(1e-4, 0.1);
  }

  @AfterAll
  static void close() {
    denseSolver.close();
    nestedSolver.close();
  }

  @Test
  void theLikelihoodAndTheTrendAgree() {
    var error = within(nested.likelihood().error());
    assertThat(nested.likelihood().value()).isCloseTo(dense.likelihood().value(), error);
    assertThat(nested.likelihood().restricted().orElseThrow())
        .isCloseTo(dense.likelihood().restricted().orElseThrow(), error);
    for (int j = 0; j < 4; j++) {
      Coefficient found = nested.coefficients().get(j);
      Coefficient exact = dense.coefficients().get(j);
      var close = within(distortion * exact.standardError());
      assertThat(found.estimate()).isCloseTo(exact.estimate(), close);
      assertThat(found.standardError()).isCloseTo(exact.standardError(), close);
    }
  }

  @Test
  void anUnconditionalDrawHasTheModelsCovariance() {
    // The quadratic form is χ², with a degree of freedom for each row beyond the trend's columns.
    assertThat(dense.likelihood().quadraticForm()).isCloseTo(N - 4, within(4 * Math.sqrt(2 * N)));
  }

  @Test
  void krigingAgrees() {
    Prediction exact = dense.predict(HELD);
    assertAgree(nested.predict(HELD), exact, SITES);
    assertThat(nested.predictMean(HELD).mean())
        .containsExactly(exact.mean(), within(distortion / 100));
  }

  @Test
  void smallAndLargeFoldsAgree() {
    String[] labels = new String[N];
    Arrays.setAll(labels, i -> i < 20 ? "row" + i : i < 60 ? "small" : i < 360 ? "large" : "");
    Folds folds = Folds.byLabel(labels);
    assertAgree(nested.crossValidate(folds), dense.crossValidate(folds), 360);
  }

  @Test
  void repeatsWithASmallNuggetAreLeftOutAsTheirPlaceIs() {
    // Their differences make entries of A⁻¹ near 10⁴, beside which their mean must not be lost.
    Covariance model = Matern.of(1, 0.1, 0.5).withNugget(1e-4);
    Points places = Points.euclidean(uniform(N / 2, 1), uniform(N / 2, 2));
    double[] z = uniform(N / 2, 3);
    int[] twice = IntStream.range(0, N).map(i -> i / 2).toArray();
    GaussianProcess repeated =
        GaussianProcess.of(places.select(twice), Vectors.pick(z, twice))
            .condition(nestedSolver, model);
    assertThat(repeated.factor().factorization()).isEqualTo(FactorizationKind.NESTED);
    // Two equal values weigh as one with half the nugget.
    Prediction merged =
        GaussianProcess.of(places, z)
            .condition(nestedSolver, model.withNugget(model.nugget() / 2))
            .crossValidate(Folds.leaveOneOut());
    Prediction held = repeated.crossValidate(Folds.leaveOneOut());
    var close = within(repeated.factor().accuracy().distortion() / Math.sqrt(N));
    assertThat(held.mean()).containsExactly(Vectors.pick(merged.mean(), twice), close);
    assertThat(held.sdField()).containsExactly(Vectors.pick(merged.sdField(), twice), close);
  }

  @ParameterizedTest
  @CsvSource({"100, 1e-3, 0.5", "3, 1e-7, 0.5", "3, 1e-6, 1.5"})
  void aTinyDeviationAtAnObservedPlaceIsRightToAThousandthOfItself(
      int repeats, double nugget, double smoothness) {
    int count = 2 * N / repeats;
    Covariance model = Matern.of(1, 0.05, smoothness).withNugget(nugget);
    Points places = Points.euclidean(uniform(count, 1), uniform(count, 2));
    int[] rows = IntStream.range(0, 2 * N).map(i -> i % count).toArray();
    Points sites = places.select(IntStream.range(0, 80).toArray());
    GaussianProcess repeated =
        GaussianProcess.of(places.select(rows), new double[2 * N]).condition(nestedSolver, model);
    assertThat(repeated.factor().factorization()).isEqualTo(FactorizationKind.NESTED);
    double[] found = repeated.predict(sites).sdField();
    double[] exact =
        GaussianProcess.of(places, new double[count])
            .condition(denseSolver, model.withNugget(nugget / repeats))
            .predict(sites)
            .sdField();
    assertThat(Vectors.of(i -> found[i] / exact[i], 80))
        .containsExactly(DenseProcess.ones(80), within(1e-3));
  }

  @Test
  void aTinyDeviationIsRightOnAGridWhoseLeavesTouch() {
    Points grid = Points.grid(67 * 67, 2);
    Prediction found =
        GaussianProcess.of(grid, new double[grid.size()])
            .condition(nestedSolver, Matern.of(1, 0.2, 0.5).withNugget(1e-8))
            .predict(grid);
    // The other points tell a millionth of what a place's own observation does.
    assertThat(Arrays.stream(found.sdField()).boxed())
        .allSatisfy(sd -> assertThat(sd).isCloseTo(1e-4, within(1e-7)));
  }

  @Test
  void conditionalDrawsHaveTheKrigingMeanAndVariance() {
    int count = 100;
    Simulation simulation = nested.simulate(HELD, Draws.ofObservations(count, 6));
    assertThat(simulation.factor().factorization()).isEqualTo(FactorizationKind.NESTED);
    Prediction exact = dense.predict(HELD);
    // The sites lie too far apart for their errors to be correlated.
    double[] errors =
        IntStream.range(0, count)
            .mapToObj(k -> exact.standardizedErrors(simulation.draw(k)))
            .flatMapToDouble(Arrays::stream)
            .toArray();
    assertThat(Vectors.mean(errors)).isCloseTo(0, within(4 / Math.sqrt(errors.length)));
    assertThat(Vectors.dot(errors, errors) / errors.length)
        .isCloseTo(1, within(4 * Math.sqrt(2.0 / errors.length)));
  }

  /** The distortion sums over all rows, so that one row has about a √n-th of it. */
  private static void assertAgree(Prediction found, Prediction exact, int rows) {
    var close = within(distortion / Math.sqrt(N));
    assertThat(Arrays.copyOf(found.mean(), rows))
        .containsExactly(Arrays.copyOf(exact.mean(), rows), close);
    assertThat(Arrays.copyOf(found.sdField(), rows))
        .containsExactly(Arrays.copyOf(exact.sdField(), rows), close);
  }
}
