package dev.tilechol.solver.statistics;

import static dev.tilechol.solver.statistics.DenseProcess.ones;
import static dev.tilechol.solver.statistics.DenseProcess.uniform;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Kernel;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.solver.api.Coefficient;
import dev.tilechol.solver.api.Folds;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.Mean;
import dev.tilechol.solver.api.Observations;
import dev.tilechol.solver.api.Prediction;
import dev.tilechol.solver.api.Scores;
import dev.tilechol.solver.api.Sites;
import dev.tilechol.solver.api.Solver;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class KrigingTest {
  private static final int N = 300;
  private static final int ALL = 370;
  private static final Covariance PLAIN = Matern.of(1, 0.2, 1.5).withNugget(0.05);

  private final double[] x = uniform(ALL, 1);
  private final double[] y = uniform(ALL, 2);
  private final double[] height = uniform(ALL, 3);
  private final double[] noise = Arrays.stream(uniform(ALL, 4)).map(u -> u / 20).toArray();
  private final String[] soil =
      IntStream.range(0, ALL)
          .mapToObj(i -> List.of("sand", "clay", "peat").get(i % 3))
          .toArray(String[]::new);
  private final Points points = Points.euclidean(x, y);
  private final double[] values = DenseProcess.draw(PLAIN.over(points), 5);

  @AutoClose private final Solver solver = Solver.builder().tileSize(64).build();

  static Stream<Arguments> models() {
    return Stream.of(
        Arguments.of(PLAIN, 1),
        Arguments.of(Matern.of(2, 0.1, 0.8).withNugget(0.01).withAnisotropy(3, 40), 3),
        Arguments.of(Covariance.of(Kernel.GAUSSIAN, 1, 0.1).withNugget(0.1), 1),
        Arguments.of(Covariance.of(Kernel.WENDLAND, 1, 0.3).withNugget(0.01), 2),
        Arguments.of(Covariance.custom(1, 0.1, d -> 1 / (1 + d * d)).withNugget(0.1), 1));
  }

  @ParameterizedTest
  @MethodSource("models")
  void likelihoodTrendAndKrigingMatchDenseAlgebra(Covariance covariance, int ranks) {
    double[] z = Arrays.copyOf(values, N);
    double[][] columns = {ones(ALL), x, y, height, indicator("peat"), indicator("sand")};
    var dense = new DenseProcess(covariance.over(points, noise), columns, z);
    // The tolerance times the condition number, which is below 10⁵, bounds every error here.
    var close = within(1e-11 * 1e5);
    try (Solver tight = Solver.builder().tolerance(1e-11).tileSize(64).ranks(ranks).build()) {
      GaussianProcess process =
          GaussianProcess.of(sites(0, N), z)
              .withMean(Mean.linear("x", "y"))
              .condition(tight, covariance);
      double error = process.likelihood().error();
      assertThat(error).isLessThan(1e-5);
      assertThat(process.likelihood().value()).isCloseTo(dense.logLikelihood, within(error));
      assertThat(process.likelihood().restricted().orElseThrow())
          .isCloseTo(dense.restricted, close);
      assertThat(process.coefficients())
          .extracting(Coefficient::name)
          .containsExactly("intercept", "x", "y", "height", "soil=peat", "soil=sand");
      for (int j = 0; j < columns.length; j++) {
        Coefficient c = process.coefficients().get(j);
        assertThat(c.estimate()).isCloseTo(dense.beta.get(j), close);
        assertThat(c.standardError()).isCloseTo(Math.sqrt(dense.betaCovariance.get(j, j)), close);
      }
      Prediction prediction = process.predict(sites(N, ALL));
      assertThat(prediction.mean()).containsExactly(dense.mean(), close);
      Prediction means = process.predictMean(sites(N, ALL));
      assertThat(means.mean()).containsExactly(dense.mean(), close);
      assertThat(means.score(dense.mean()).rmse()).isCloseTo(0, close);
      assertThat(means.score(dense.mean()).coverage()).isNaN();
      SimpleMatrix errors = dense.errorCovariance();
      for (int i = 0; i < ALL - N; i++) {
        double field = errors.get(i, i) - covariance.nugget() - noise[N + i];
        assertThat(prediction.sdObservation()[i]).isCloseTo(Math.sqrt(errors.get(i, i)), close);
        assertThat(prediction.sdField()[i]).isCloseTo(Math.sqrt(field), close);
      }
    }
  }

  @Test
  void aKnownMeanGivesSimpleKriging() {
    Points one = Points.euclidean(new double[] {0});
    Covariance covariance = Matern.of(1, 1, 0.5).withNugget(0.25);
    GaussianProcess process =
        GaussianProcess.of(one, new double[] {12})
            .withMean(Mean.known(10))
            .condition(solver, covariance);
    assertThat(process.coefficients()).isEmpty();
    assertThat(process.likelihood().restricted()).isEmpty();
    assertThat(process.likelihood().quadraticForm()).isCloseTo(4 / 1.25, within(1e-14));
    Prediction at = process.predict(Points.euclidean(new double[] {0, 1000}));
    assertThat(at.mean()).containsExactly(new double[] {11.6, 10}, within(1e-14));
    assertThat(at.sdField()).containsExactly(new double[] {Math.sqrt(0.2), 1}, within(1e-14));
  }

  @Test
  void withNoNuggetKrigingInterpolatesAndNoVarianceIsNegative() {
    Prediction at =
        GaussianProcess.of(points, values)
            .condition(solver, Matern.of(1, 0.1, 0.5))
            .predict(points);
    assertThat(at.mean()).containsExactly(values, within(1e-5));
    assertThat(Arrays.stream(at.sdField())).allSatisfy(sd -> assertThat(sd).isBetween(0.0, 1e-3));
  }

  @Test
  void farOriginsChangeOnlyTheIntercept() {
    double[] farX = Arrays.stream(x).map(u -> u + 0x1p22).toArray();
    double[] nearX = Arrays.stream(farX).map(u -> u - 0x1p22).toArray();
    GaussianProcess near = linear(Points.euclidean(nearX, y));
    GaussianProcess far = linear(Points.euclidean(farX, y));
    assertThat(far.likelihood().restricted().orElseThrow())
        .isCloseTo(near.likelihood().restricted().orElseThrow(), within(1e-9));
    double slope = near.coefficients().get(1).estimate();
    assertThat(far.coefficients().get(1).estimate()).isCloseTo(slope, within(1e-11));
    assertThat(far.coefficients().get(0).estimate())
        .isCloseTo(near.coefficients().get(0).estimate() - 0x1p22 * slope, within(1e-11 * 0x1p22));
  }

  @Test
  void leavingOneOutMatchesItsClosedForm() {
    int n = 25;
    Points few = points.select(IntStream.range(0, n).toArray());
    double[] z = Arrays.copyOf(values, n);
    SimpleMatrix inverse = DenseProcess.dense(PLAIN.over(few)).invert();
    SimpleMatrix weights = inverse.mult(new SimpleMatrix(z));
    Prediction held =
        GaussianProcess.of(few, z)
            .withMean(Mean.known(0))
            .condition(solver, PLAIN)
            .crossValidate(n, 7);
    for (int i = 0; i < n; i++) {
      assertThat(held.mean()[i])
          .isCloseTo(z[i] - weights.get(i) / inverse.get(i, i), within(1e-11));
      assertThat(held.sdObservation()[i])
          .isCloseTo(Math.pow(inverse.get(i, i), -0.5), within(1e-11));
    }
  }

  @Test
  void intervalsCoverTheirShareAndALoneCategoryIsLeftUnscored() {
    soil[7] = "gravel";
    Prediction held =
        GaussianProcess.of(sites(0, ALL).withNoise(new double[ALL]), values)
            .condition(solver, PLAIN)
            .crossValidate(5, 1);
    assertThat(held.mean()[7]).isNaN();
    Scores scores = held.score(values);
    assertThat(scores.count()).isEqualTo(ALL - 1);
    assertThat(scores.coverage()).isCloseTo(0.95, within(3 * Math.sqrt(0.95 * 0.05 / ALL)));
  }

  @Test
  void scoresFollowTheirDefinitions() {
    double[] sd = {1, 2, 0, 1};
    Scores scores =
        new Prediction(new double[4], sd, sd).score(new double[] {0, -6, 1, Double.NaN});
    double z = 1.959963984540054;
    assertThat(scores.count()).isEqualTo(3);
    assertThat(scores.mae()).isCloseTo(7 / 3.0, within(1e-14));
    assertThat(scores.rmse()).isCloseTo(Math.sqrt(37 / 3.0), within(1e-14));
    assertThat(scores.coverage()).isCloseTo(1 / 3.0, within(1e-14));
    assertThat(3 * scores.intervalScore()).isCloseTo(6 * z + 40 * (6 - 2 * z + 1), within(1e-12));
    // The standard normal's CRPS is 0.233695 at 0 and 2.436575 at 3.
    assertThat(3 * scores.crps()).isCloseTo(0.233695 + 2 * 2.436575 + 1, within(2e-6));
  }

  @Test
  void aTrendThatCannotBeEstimatedIsRefusedByName() {
    Sites base = Sites.of(points).withCovariate("height", height).withCovariate("east", x);
    double[] feet = Arrays.stream(height).map(h -> 3.28 * h + 100).toArray();
    refuses(
        GaussianProcess.of(base.withCovariate("feet", feet), values),
        "\"feet\" is collinear with \"height\".");
    refuses(
        GaussianProcess.of(base.withCovariate("one", ones(ALL)), values), "\"one\" is constant");
    refuses(
        GaussianProcess.of(base, values).withMean(Mean.linear()),
        "\"east\" is collinear with \"axis_1\"");
    refuses(GaussianProcess.of(base, values).withMean(Mean.known(0)), "takes no covariates");
  }

  @Test
  void sitesMustSuitTheObservations() {
    GaussianProcess process = GaussianProcess.of(sites(0, ALL), values).condition(solver, PLAIN);
    soil[1] = "rock";
    var refusal = assertThatExceptionOfType(BadInputException.class);
    refusal.isThrownBy(() -> process.predict(sites(0, 3))).withMessageContaining("rock");
    refusal.isThrownBy(() -> process.predict(points)).withMessageContaining("height");
    refusal
        .isThrownBy(() -> process.predict(Points.lonLat(x, y)))
        .withMessageContaining("lon and lat");
  }

  @Test
  void repeatsOfAPlaceAreHeldOutTogether() {
    int n = 30;
    int[] twice = IntStream.range(0, 2 * n).map(i -> i % n).toArray();
    double[] z = Vectors.pick(values, twice);
    Prediction held =
        GaussianProcess.of(points.select(twice), z)
            .condition(solver, PLAIN)
            .crossValidate(2 * n, 1);
    // Two equal values weigh as one with half the nugget.
    Prediction once =
        GaussianProcess.of(points.select(Arrays.copyOf(twice, n)), Arrays.copyOf(z, n))
            .condition(solver, PLAIN.withNugget(PLAIN.nugget() / 2))
            .crossValidate(n, 1);
    assertThat(held.mean()).containsExactly(Vectors.pick(once.mean(), twice), within(1e-10));
  }

  @Test
  void aPlaceIsOnePlaceOnlyAtOneTime() {
    Points places = Points.lonLat(new double[] {180, -180, 5, 5}, new double[4]);
    assertThat(new FoldAssignment(places, Folds.leaveOneOut()).count()).isEqualTo(2);
    assertThat(
            new FoldAssignment(places.withTime(new double[] {1, 1, 1, 2}), Folds.leaveOneOut())
                .count())
        .isEqualTo(3);
  }

  @Test
  void rowsWhoseTrendTheOtherFoldsLeaveOpenAreSkipped() {
    double[] quarry = new double[ALL];
    quarry[7] = 1;
    double[] almostHeight = height.clone();
    almostHeight[11] += 1;
    // This label sorts first, so the others are measured from it.
    soil[20] = "chalk";
    Sites sites =
        sites(0, ALL).withCovariate("quarry", quarry).withCovariate("again", almostHeight);
    double[] mean =
        GaussianProcess.of(sites, values).condition(solver, PLAIN).crossValidate(4, 1).mean();
    assertThat(IntStream.range(0, ALL).filter(i -> Double.isNaN(mean[i])))
        .containsExactly(7, 11, 20);
  }

  @ParameterizedTest
  @CsvSource({"6.6, 50.7", "179.99, -20", "-70, 85"})
  void aLinearMeanInARegionOfTheGlobeIsThatOfItsMap(double lon, double lat) {
    double degree = Math.toRadians(6371);
    double parallel = degree * Math.cos(Math.toRadians(lat));
    Function<Points, Points> onGlobe =
        km ->
            Points.lonLat(
                Arrays.stream(km.coordinates(0)).map(east -> lon + east / parallel).toArray(),
                Arrays.stream(km.coordinates(1)).map(north -> lat + north / degree).toArray());
    Points outside = Points.euclidean(new double[] {1.8, -0.7}, new double[] {1.5, 0.5});
    GaussianProcess region = linear(onGlobe.apply(points));
    assertThat(region.coefficients())
        .extracting(Coefficient::name)
        .containsExactly("intercept", "east", "north");
    // Within 2 km the map's scale is off by 2 tan(lat) / 6371, which is 0.4% at most here.
    assertThat(region.predict(onGlobe.apply(outside)).mean())
        .containsExactly(linear(points).predict(outside).mean(), within(0.01));
  }

  @Test
  void aLinearMeanOverTheWholeGlobeHasThreeSlopes() {
    double[] lon = Arrays.stream(x).map(u -> 360 * u).toArray();
    double[] lat = Arrays.stream(y).map(u -> 160 * u - 80).toArray();
    assertThat(linear(Points.lonLat(lon, lat)).coefficients()).hasSize(4);
    refuses(
        GaussianProcess.of(Points.lonLat(ones(ALL), y), values).withMean(Mean.linear()),
        "\"east\" is constant");
  }

  @Test
  void farSitesAreRefusedUnlessTheyAreAllowed() {
    GaussianProcess process = GaussianProcess.of(points, values).condition(solver, PLAIN);
    Sites far = Sites.of(Points.euclidean(new double[] {500}, new double[] {500}));
    assertThatExceptionOfType(BadInputException.class)
        .isThrownBy(() -> process.predictMean(far))
        .withMessageContainingAll("far beyond", "allowFar");
    assertThat(process.predict(far.allowFar()).mean()[0])
        .isCloseTo(process.coefficients().getFirst().estimate(), within(1e-12));
  }

  @Test
  void sitesInSeveralBatchesGetWhatTheyWouldAlone() {
    int categories = 100;
    int count = WorkingMemory.sitesAtOnce(ALL, categories) + 500;
    Function<Points, Sites> labelled =
        at ->
            Sites.of(at)
                .withCategories(
                    "plot",
                    IntStream.range(0, at.size())
                        .mapToObj(i -> "p" + i % categories)
                        .toArray(String[]::new));
    Sites many = labelled.apply(Points.euclidean(uniform(count, 6), uniform(count, 7)));
    int[] some = IntStream.range(0, 50).map(k -> k * (count / 50)).toArray();
    try (Solver tight = Solver.builder().tolerance(1e-11).build()) {
      GaussianProcess process =
          GaussianProcess.of(labelled.apply(points), values).condition(tight, PLAIN);
      Prediction all = process.predict(many);
      Prediction few = process.predict(many.select(some));
      var close = within(1e-11 * 1e5);
      assertThat(Vectors.pick(all.mean(), some)).containsExactly(few.mean(), close);
      assertThat(Vectors.pick(all.sdField(), some)).containsExactly(few.sdField(), close);
    }
  }

  private void refuses(Observations observations, String message) {
    assertThatExceptionOfType(BadInputException.class)
        .isThrownBy(() -> observations.condition(solver, PLAIN))
        .withMessageContaining(message);
  }

  private GaussianProcess linear(Points places) {
    return GaussianProcess.of(places, values).withMean(Mean.linear()).condition(solver, PLAIN);
  }

  private Sites sites(int from, int to) {
    return Sites.of(points.select(IntStream.range(from, to).toArray()))
        .withCovariate("height", Arrays.copyOfRange(height, from, to))
        .withCategories("soil", Arrays.copyOfRange(soil, from, to))
        .withNoise(Arrays.copyOfRange(noise, from, to));
  }

  private double[] indicator(String label) {
    return Arrays.stream(soil).mapToDouble(s -> s.equals(label) ? 1 : 0).toArray();
  }
}
