package dev.tilechol.solver.statistics;

import static dev.tilechol.solver.statistics.DenseProcess.ones;
import static dev.tilechol.solver.statistics.DenseProcess.uniform;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Kernel;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.solver.api.Draws;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.Mean;
import dev.tilechol.solver.api.Prediction;
import dev.tilechol.solver.api.Simulation;
import dev.tilechol.solver.api.Sites;
import dev.tilechol.solver.api.Solver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimulationTest {
  private static final int DRAWS = 4000;
  private static final Covariance COVARIANCE = Matern.of(2, 0.2, 1.2).withNugget(0.3);

  private final List<String> warnings = new ArrayList<>();

  @AutoClose
  private final Solver solver = Solver.builder().tileSize(16).onWarning(warnings::add).build();

  @Test
  void drawsHaveTheCovarianceThatWasAskedFor() {
    Points points = Points.euclidean(uniform(20, 1), uniform(20, 2));
    double[] noise = uniform(20, 3);
    Sites sites = Sites.of(points).withNoise(noise);
    assertMoments(
        GaussianProcess.simulatePrior(solver, COVARIANCE, sites, Draws.ofObservations(DRAWS, 1)),
        new double[20],
        DenseProcess.dense(COVARIANCE.over(points, noise)));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void conditionalDrawsHaveTheKrigingMeanAndErrorCovariance(boolean fieldOnly) {
    int n = 25;
    int all = 35;
    double[] x = uniform(all, 1);
    // Far from the data, the trend's uncertainty is most of the variance.
    x[all - 1] = 4;
    double[] y = uniform(all, 2);
    Points points = Points.euclidean(x, y);
    double[] z = Arrays.stream(uniform(n, 3)).map(u -> 10 + u).toArray();
    var dense = new DenseProcess(COVARIANCE.over(points), new double[][] {ones(all), x, y}, z);
    GaussianProcess process =
        GaussianProcess.of(points.select(IntStream.range(0, n).toArray()), z)
            .withMean(Mean.linear())
            .condition(solver, COVARIANCE);
    Sites sites = Sites.of(points.select(IntStream.range(n, all).toArray()));
    SimpleMatrix nugget = SimpleMatrix.identity(all - n).scale(fieldOnly ? COVARIANCE.nugget() : 0);
    assertMoments(
        process.simulate(sites, new Draws(DRAWS, 2, fieldOnly)),
        dense.mean(),
        dense.errorCovariance().minus(nugget));
  }

  @Test
  void aSeedGivesTheSameDrawsOnAnyThreadsAndWhateverTheirNumber() {
    Sites sites = Sites.of(Points.grid(400, 2));
    List<double[]> draws = new ArrayList<>();
    for (int threads : new int[] {1, 3}) {
      try (Solver own = Solver.builder().tileSize(64).threads(threads).build()) {
        for (Draws request :
            List.of(Draws.ofField(2, 9), Draws.ofField(5, 9), Draws.ofField(2, 10))) {
          draws.add(GaussianProcess.simulatePrior(own, COVARIANCE, sites, request).draw(1));
        }
      }
    }
    assertThat(draws.get(3)).isEqualTo(draws.get(0));
    assertThat(draws.get(1)).containsExactly(draws.get(0), within(1e-12));
    assertThat(draws.get(2)).isNotEqualTo(draws.get(0));
  }

  @Test
  void repeatedSitesShareTheFieldButNotTheNugget() {
    Sites sites = Sites.of(Points.lonLat(new double[] {180, 5, -180}, new double[] {3, 3, 3}));
    double[] field =
        GaussianProcess.simulatePrior(solver, COVARIANCE, sites, Draws.ofField(1, 0)).draw(0);
    assertThat(field[2]).isEqualTo(field[0]).isNotEqualTo(field[1]);
    assertThat(
            GaussianProcess.simulatePrior(solver, COVARIANCE, sites, Draws.ofObservations(1, 0))
                .draw(0))
        .doesNotHaveDuplicates();
    assertThat(warnings).isEmpty();
  }

  @Test
  void drawsPassThroughObservationsThatHaveNoNugget() {
    Points points = Points.euclidean(uniform(30, 1), uniform(30, 2));
    double[] z = uniform(30, 3);
    GaussianProcess process =
        GaussianProcess.of(points, z).condition(solver, Matern.of(1, 0.1, 0.5));
    assertThat(process.simulate(Sites.of(points), Draws.ofField(1, 4)).draw(0))
        .containsExactly(z, within(1e-6));
  }

  @Test
  void aFieldTooSmoothToFactorIsDrawnWithAWarning() {
    Covariance smooth = Covariance.of(Kernel.GAUSSIAN, 4, 0.5);
    Simulation simulation =
        GaussianProcess.simulatePrior(
            solver, smooth, Sites.of(Points.grid(100, 1)), Draws.ofField(1, 0));
    assertThat(simulation.addedVariance()).isPositive().isLessThan(4e-12);
    assertThat(warnings).singleElement().asString().contains("white noise");
    double[] y = simulation.draw(0);
    assertThat(Vectors.spread(y)).isGreaterThan(0.1);
    for (int i = 1; i < 99; i++) {
      // The second difference has a standard deviation of 2 √3 (0.01 / 0.5)², about 0.0014.
      assertThat(y[i - 1] - 2 * y[i] + y[i + 1]).isCloseTo(0, within(0.007));
    }
  }

  @Test
  void drawsBetweenExactObservationsScatterAsThePredictionSays() {
    double[] observed = Vectors.of(i -> 10.0 * i / 59, 60);
    Sites between = Sites.of(Points.euclidean(Vectors.of(i -> 10 * (i + 0.5) / 590, 590)));
    try (GaussianProcess process =
        GaussianProcess.of(Points.euclidean(observed), Vectors.of(i -> Math.sin(observed[i]), 60))
            .condition(solver, Covariance.of(Kernel.MATERN, 1, 2).withSmoothness(3.5))) {
      Prediction prediction = process.predict(between);
      Simulation simulation = process.simulate(between, Draws.ofField(200, 0));
      double[] sd = prediction.sdField();
      double[] mean = prediction.mean();
      // Near the middle of each gap, where the variance is 100 times the added white noise.
      for (int site = 44; site < 550; site += 10) {
        int at = site;
        double[] errors = Vectors.of(k -> simulation.draw(k)[at] - mean[at], 200);
        // From a dense factorization in 50 digits.
        assertThat(sd[site]).isBetween(3.0e-6, 3.3e-6);
        assertThat(Math.sqrt(Vectors.dot(errors, errors) / 200) / sd[site]).isBetween(0.75, 1.4);
      }
    }
  }

  @Test
  void fieldsOnEitherSideOfSingularAreAllDrawn() {
    Sites sites = Sites.of(Points.grid(100, 2));
    double[] added = new double[16];
    for (int k = 0; k < added.length; k++) {
      Covariance field = Covariance.of(Kernel.GAUSSIAN, 1, 0.21 + 0.01 * k);
      added[k] =
          GaussianProcess.simulatePrior(solver, field, sites, Draws.ofField(1, 0)).addedVariance();
    }
    assertThat(added).startsWith(0);
    // A Cholesky factorization of n rows gets through if the least eigenvalue is above n² 2⁻⁵³.
    assertThat(added[added.length - 1]).isPositive().isLessThanOrEqualTo(1e-12);
  }

  /** Every sample mean and covariance lies within 4.5 of its own standard errors. */
  private static void assertMoments(Simulation simulation, double[] mean, SimpleMatrix expected) {
    var centred = new SimpleMatrix(DRAWS, mean.length);
    for (int k = 0; k < DRAWS; k++) {
      double[] draw = simulation.draw(k);
      Vectors.addScaled(-1, mean, draw);
      centred.setRow(k, 0, draw);
    }
    SimpleMatrix seen = centred.transpose().mult(centred).divide(DRAWS);
    for (int i = 0; i < mean.length; i++) {
      assertThat(centred.getColumn(i).elementSum() / DRAWS)
          .isCloseTo(0, within(4.5 * Math.sqrt(expected.get(i, i) / DRAWS)));
      for (int j = 0; j <= i; j++) {
        double variance = expected.get(i, i) * expected.get(j, j) + Math.pow(expected.get(i, j), 2);
        assertThat(seen.get(i, j))
            .isCloseTo(expected.get(i, j), within(4.5 * Math.sqrt(variance / DRAWS)));
      }
    }
  }
}
