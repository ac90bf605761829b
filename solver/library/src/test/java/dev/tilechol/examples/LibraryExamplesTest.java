package dev.tilechol.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Kernel;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.Draws;
import dev.tilechol.solver.api.FitOptions;
import dev.tilechol.solver.api.Folds;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.Mean;
import dev.tilechol.solver.api.NotPositiveDefiniteException;
import dev.tilechol.solver.api.Observations;
import dev.tilechol.solver.api.Parameter;
import dev.tilechol.solver.api.Prediction;
import dev.tilechol.solver.api.Scores;
import dev.tilechol.solver.api.Simulation;
import dev.tilechol.solver.api.Sites;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.api.Transform;
import dev.tilechol.solver.api.Variogram;
import dev.tilechol.solver.api.VariogramOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;

/** The snippets of the README and the manual. They use nothing but the public API. */
class LibraryExamplesTest {
  private static final int N = 120;

  private final SplittableRandom random = new SplittableRandom(1);
  private final double[] lon = random.doubles(N, 0, 10).toArray();
  private final double[] lat = random.doubles(N, 40, 50).toArray();
  private final double[] values =
      IntStream.range(0, N)
          .mapToDouble(i -> wave(lon[i], lat[i]) + 0.1 * random.nextGaussian())
          .toArray();
  private final Points sites = Points.lonLat(new double[] {5}, new double[] {45});

  @Test
  void fitAndPredict() {
    double[] mean;
    double[] sd;
    try (Solver solver = Solver.builder().build()) {
      GaussianProcess fitted = GaussianProcess.of(Points.lonLat(lon, lat), values).fit(solver);
      Prediction atSites = fitted.predict(sites);
      mean = atSites.mean();
      sd = atSites.sdField();
    }
    assertThat(sd[0]).isBetween(0.0, 0.1);
    assertThat(mean[0]).isCloseTo(wave(5, 45), within(3 * sd[0]));
  }

  @Test
  void addAndMultiply() {
    double[] day = IntStream.range(0, N).asDoubleStream().toArray();
    String[] station = IntStream.range(0, N).mapToObj(i -> "s" + i % 100).toArray(String[]::new);

    Points points = Points.lonLat(lon, lat).withColumn("day", day).withLabels("station", station);
    Covariance space = Covariance.parse("exponential(lonlat(lon,lat); variance=300, range=400)");
    Covariance time = Covariance.parse("exponential(day; range=2)");
    Covariance sum = space.times(time).plus(Covariance.parse("group(station)"));
    Covariance model = sum.with("2.variance", 40).withNugget(20);

    assertThat(model.over(points).get(0, 0)).isEqualTo(360);
    assertThat(model.over(points).get(0, 100)).isCloseTo(40, within(1e-12));
  }

  @Test
  void factorAndSolve() {
    double[] weights;
    double logDet;
    Covariance covariance = Matern.of(2.0, 300, 1.5).withNugget(0.1);
    SymmetricMatrix matrix = covariance.over(Points.lonLat(lon, lat));

    try (Solver solver = Solver.builder().build();
        Cholesky factor = solver.factor(matrix)) {
      weights = factor.solve(values);
      logDet = factor.logDeterminant();
    }
    assertThat(IntStream.range(0, N).mapToDouble(j -> matrix.get(0, j) * weights[j]).sum())
        .isCloseTo(values[0], within(1e-6));
    assertThat(logDet).isBetween(N * Math.log(0.1), N * Math.log(2.1));
  }

  @Test
  void ownMatrices() {
    try (Solver solver = Solver.builder().build()) {
      Covariance cauchy = Covariance.custom(1, 0.1, x -> 1 / (1 + x * x)).withNugget(0.01);
      Cholesky fromKernel = solver.factor(cauchy.over(Points.grid(400, 2)));

      Cholesky fromEntries = solver.factor(SymmetricMatrix.of(400, (i, j) -> Math.min(i, j) + 1.0));

      Cholesky fromEjml = solver.factor(new DMatrixRMaj(new double[][] {{4, 2}, {2, 3}}));
      DMatrixRMaj solution = fromEjml.solve(new DMatrixRMaj(new double[] {8, 8}));
      assertThat(fromKernel.accuracy().residual()).isLessThan(1e-8);
      assertThat(fromEntries.logDeterminant()).isCloseTo(0, within(1e-6));
      assertThat(solution.data).containsExactly(new double[] {1, 2}, within(1e-14));
    }
  }

  @Test
  void covariatesAndSimulation() {
    Points points = Points.lonLat(lon, lat);
    double[] height = random.doubles(N).toArray();
    String[] soil =
        Arrays.stream(lon).mapToObj(x -> x < 5 ? "clay" : "sand").toArray(String[]::new);
    try (Solver solver = Solver.builder().build()) {
      Sites stations =
          Sites.of(points).withCovariate("height", height).withCategories("soil", soil);
      Observations data = GaussianProcess.of(stations, values).withMean(Mean.constant());
      FitOptions options = FitOptions.from(Matern.of(1, 200, 1.5)).fix(Parameter.SMOOTHNESS).reml();

      try (GaussianProcess process = data.fit(solver, options)) {
        boolean converged = process.fit().orElseThrow().converged();
        double slope = process.coefficients().get(1).estimate();
        Scores scores = process.crossValidate(5, 0).score(values);
        Simulation maps = process.simulate(stations, Draws.ofField(100, 42));
        assertThat(converged).isTrue();
        assertThat(slope).isCloseTo(0, within(0.15));
        assertThat(scores.rmse()).isBetween(0.08, 0.2);
        assertThat(maps.count()).isEqualTo(100);
        assertThat(maps.draw(99)[0]).isCloseTo(values[0], within(0.5));
      }
    }
  }

  @Test
  void variogramAndValidation() {
    Points points = Points.lonLat(lon, lat);
    double[] zinc = Arrays.stream(values).map(Math::exp).toArray();
    Covariance covariance = Matern.of(1, 300, 1.5).withNugget(0.01);
    try (Solver solver = Solver.builder().build()) {
      Observations data = GaussianProcess.of(points, zinc).withTransform(Transform.LOG);
      Variogram seen =
          data.variogram(VariogramOptions.defaults().withCutoff(400).withDirections(4));
      double nearest = seen.bins().getFirst().semivariance();

      try (GaussianProcess process = data.condition(solver, covariance)) {
        Prediction held = process.crossValidate(Folds.leaveOneOut());
        double[] inDataUnits = held.median();
        double calibration = held.score(zinc).standardizedSd();
        Scores acrossGaps = process.crossValidate(Folds.byBlock(200).dealtInto(10, 0)).score(zinc);
        assertThat(nearest).isBetween(0.005, 0.03);
        assertThat(inDataUnits[0] / zinc[0]).isCloseTo(1, within(0.5));
        assertThat(calibration).isBetween(0.5, 1.3);
        assertThat(acrossGaps.rmse()).isGreaterThan(held.score(zinc).rmse());
      }
    }
  }

  @Test
  void failures() {
    List<Integer> culprits = new ArrayList<>();
    try (Solver solver = Solver.builder().build()) {
      Points repeated = Points.euclidean(new double[] {0.5, 0.7, 0.5});
      try {
        solver.factor(Covariance.of(Kernel.EXPONENTIAL, 1, 1).over(repeated)).close();
      } catch (NotPositiveDefiniteException e) {
        culprits.addAll(e.rows()); // 0 and 2
      }
    }
    assertThat(culprits).containsExactly(0, 2);
  }

  private static double wave(double x, double y) {
    return Math.sin(x / 2) + Math.cos(y / 2);
  }
}
