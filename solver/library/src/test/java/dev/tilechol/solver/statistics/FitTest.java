package dev.tilechol.solver.statistics;

import static dev.tilechol.solver.api.Parameter.ANISOTROPY_RATIO;
import static dev.tilechol.solver.api.Parameter.NUGGET;
import static dev.tilechol.solver.api.Parameter.RANGE;
import static dev.tilechol.solver.api.Parameter.SMOOTHNESS;
import static dev.tilechol.solver.api.Parameter.TIME_SCALE;
import static dev.tilechol.solver.api.Parameter.VARIANCE;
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
import dev.tilechol.solver.api.Draws;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.api.Fit;
import dev.tilechol.solver.api.FitOptions;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.Mean;
import dev.tilechol.solver.api.NotPositiveDefiniteException;
import dev.tilechol.solver.api.Observations;
import dev.tilechol.solver.api.Parameter;
import dev.tilechol.solver.api.Simulation;
import dev.tilechol.solver.api.Sites;
import dev.tilechol.solver.api.Solver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.RegularizedGamma;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FitTest {
  private static final Covariance TRUTH = Covariance.of(Kernel.EXPONENTIAL, 2, 0.1).withNugget(0.5);
  private static final FitOptions EXPONENTIAL =
      FitOptions.from(Covariance.of(Kernel.EXPONENTIAL, 1, 1));

  @AutoClose private final Solver solver = Solver.builder().build();

  /** With noise the variance cannot be profiled out, so both ways to it are checked. */
  @ParameterizedTest
  @CsvSource({"false, 0", "true, 0", "false, 0.2"})
  void theEstimateIsTheDenseMaximumAndHasItsAverageInformation(boolean reml, double noiseLevel) {
    int n = 150;
    Points points = scattered(n);
    double[] noise = Arrays.stream(uniform(n, 3)).map(u -> noiseLevel * u).toArray();
    double[] z = DenseProcess.draw(TRUTH.over(points, noise), 4);
    GaussianProcess process =
        GaussianProcess.of(Sites.of(points).withNoise(noise), z)
            .fit(solver, reml ? EXPONENTIAL.reml() : EXPONENTIAL);
    new DenseMaximum(process, covariance -> covariance.over(points, noise), z, reml, ones(n))
        .check(3);
  }

  @Test
  void intervalsForParametersAndPredictionsCoverAboutNinetyFivePercent() {
    int runs = 30;
    int n = 250;
    Points points = scattered(n + 50);
    Points observed = points.select(IntStream.range(0, n).toArray());
    Points held = points.select(IntStream.range(n, n + 50).toArray());
    Simulation fields = simulate(TRUTH, points, runs);
    int covered = 0;
    double predicted = 0;
    for (int run = 0; run < runs; run++) {
      double[] z = fields.draw(run);
      try (GaussianProcess process =
          GaussianProcess.of(observed, Arrays.copyOf(z, n)).fit(solver, EXPONENTIAL.reml())) {
        for (Parameter parameter : List.of(VARIANCE, RANGE, NUGGET)) {
          double error = process.fit().orElseThrow().standardErrors().getOrDefault(parameter, 0.0);
          covered +=
              Math.abs(parameter.in(process.covariance()) - parameter.in(TRUTH)) < 1.96 * error
                  ? 1
                  : 0;
        }
        predicted += process.predict(held).score(Arrays.copyOfRange(z, n, n + 50)).coverage();
      }
    }
    // Three binomial standard deviations each.
    assertThat(covered / 90.0).isBetween(0.95 - 3 * Math.sqrt(0.95 * 0.05 / 90), 0.99);
    assertThat(predicted / runs).isCloseTo(0.95, within(3 * Math.sqrt(0.95 * 0.05 / 1500)));
  }

  @Test
  void theApproximationLeavesFewFactorizations() {
    int n = 1700;
    List<Fit.Step> steps = new ArrayList<>();
    recovers(TRUTH, scattered(n), EXPONENTIAL.onStep(steps::add), 3, 1);
    assertThat(steps.getFirst().approximate()).isTrue();
    assertThat(steps.stream().filter(step -> !step.approximate()).count()).isBetween(7L, 25L);
  }

  @Test
  void aNestedTrialThatIsTooLooseIsMadeAgain() {
    // Repeats with a tiny nugget need a threshold far tighter than the first guess.
    Points thrice = scattered(2800).select(IntStream.range(0, 8400).map(i -> i % 2800).toArray());
    Observations data = observe(TRUTH.withRange(0.05).withNugget(2e-7), thrice);
    Fit flat = data.fit(solver, EXPONENTIAL).fit().orElseThrow();
    try (Solver nested = Solver.builder().factorization(FactorizationKind.NESTED).build()) {
      Fit fit = data.fit(nested, EXPONENTIAL).fit().orElseThrow();
      assertThat(fit.converged()).isTrue();
      flat.standardErrors()
          .forEach(
              (parameter, error) ->
                  assertThat(fit.standardErrors().get(parameter))
                      .isCloseTo(error, within(0.05 * error)));
    }
  }

  @Test
  void recoversSmoothnessAndAnisotropy() {
    Covariance truth = Matern.of(3, 0.04, 1.3).withNugget(0.1).withAnisotropy(3, 178);
    recovers(truth, scattered(400), FitOptions.defaults().estimate(ANISOTROPY_RATIO), 6, 1);
  }

  @Test
  void recoversATimeScale() {
    double[] days = Arrays.stream(uniform(400, 3)).map(u -> 19_000 + 100 * u).toArray();
    Covariance truth = TRUTH.withRange(0.3).withNugget(0.2).withTimeScale(0.02);
    recovers(truth, scattered(400).withTime(days), EXPONENTIAL.estimate(TIME_SCALE), 4, 4);
  }

  /** From an isotropic start alone, these end 30 or more below the maximum. */
  @ParameterizedTest
  @ValueSource(ints = {45, 97, 145})
  void aStrongAnisotropyIsFoundWithoutAStartNearIt(int seed) {
    var random = new SplittableRandom(seed);
    Points points = Points.euclidean(random.doubles(96).toArray(), random.doubles(96).toArray());
    Covariance truth =
        Covariance.of(Kernel.GAUSSIAN, 1, 0.02 * Math.exp(1.5 * random.nextDouble()))
            .withAnisotropy(3 * Math.exp(2 * random.nextDouble()), 180 * random.nextDouble())
            .withNugget(0.02 * Math.exp(3 * random.nextDouble()));
    Simulation field =
        GaussianProcess.simulatePrior(
            solver, truth, Sites.of(points), Draws.ofObservations(1, seed));
    Observations data = GaussianProcess.of(points, field.draw(0));
    FitOptions unaided = FitOptions.from(Covariance.of(Kernel.GAUSSIAN, 1, 1));
    assertThat(data.fit(solver, unaided.estimate(ANISOTROPY_RATIO)).likelihood().value())
        .isGreaterThan(data.condition(solver, truth).likelihood().value());
  }

  @Test
  void fixedParametersKeepTheirValues() {
    Observations data = observe(TRUTH, scattered(100));
    Covariance start = Matern.of(1.7, 0.13, 0.9).withNugget(0.4);
    for (Parameter fixed : List.of(VARIANCE, RANGE, SMOOTHNESS, NUGGET)) {
      GaussianProcess process = data.fit(solver, FitOptions.from(start).fix(fixed));
      assertThat(fixed.in(process.covariance())).isEqualTo(fixed.in(start));
      assertThat(process.fit().orElseThrow().standardErrors()).doesNotContainKey(fixed);
      assertThat(process.likelihood().value())
          .isGreaterThan(data.condition(solver, start).likelihood().value());
    }
    FitOptions nothing = FitOptions.from(start).fix(Parameter.values());
    assertThat(data.fit(solver, nothing).covariance()).isEqualTo(start);
  }

  @Test
  void aRoughModelOfASmoothFieldHasItsNuggetAtZero() {
    GaussianProcess process =
        observe(Matern.of(1, 0.1, 1.5), scattered(100)).fit(solver, EXPONENTIAL);
    assertThat(process.covariance().nugget()).isZero();
    Fit fit = process.fit().orElseThrow();
    assertThat(fit.converged()).isTrue();
    assertThat(fit.atBound()).containsExactly(NUGGET);
    assertThat(fit.standardErrors()).containsOnlyKeys(VARIANCE, RANGE);
  }

  @Test
  void survivesTrialsThatAreNotPositiveDefinite() {
    // The start has no nugget, and every place is there twice.
    Points twice = scattered(60).select(IntStream.range(0, 120).map(i -> i / 2).toArray());
    Observations data = observe(TRUTH, twice);
    List<Fit.Step> steps = new ArrayList<>();
    assertThat(data.fit(solver, EXPONENTIAL.onStep(steps::add)).fit().orElseThrow().converged())
        .isTrue();
    assertThat(steps).anyMatch(step -> step.value() == Double.NEGATIVE_INFINITY);
    assertThatExceptionOfType(NotPositiveDefiniteException.class)
        .isThrownBy(() -> data.fit(solver, EXPONENTIAL.fix(NUGGET)))
        .satisfies(failure -> assertThat(failure.rows()).hasSize(2));
  }

  /** The likelihood of such data grows until the matrix is singular. */
  @ParameterizedTest
  @CsvSource({"GAUSSIAN, false", "GAUSSIAN, true", "MATERN, false"})
  void aSmoothFunctionWithNoNoiseGetsAModelThatInterpolatesIt(Kernel kernel, boolean noNugget) {
    Points all = scattered(120);
    double[] x = all.coordinates(0);
    double[] y = all.coordinates(1);
    double[] z = new double[all.size()];
    Arrays.setAll(z, i -> Math.sin(4 * x[i]) + y[i] * y[i]);
    FitOptions options = FitOptions.from(Covariance.of(kernel, 1, 0.1));
    GaussianProcess process =
        GaussianProcess.of(all.select(IntStream.range(0, 110).toArray()), Arrays.copyOf(z, 110))
            .fit(solver, noNugget ? options.fix(NUGGET) : options);
    assertThat(process.predict(all).mean()).containsExactly(z, within(0.01));
  }

  @Test
  void aSearchAmidErrorsHasNotConverged() {
    try (Solver loose = Solver.builder().tolerance(0.03).tileSize(64).build()) {
      GaussianProcess process =
          observe(TRUTH, scattered(500)).fit(loose, FitOptions.from(TRUTH).fix(Parameter.values()));
      assertThat(process.likelihood().error()).isGreaterThan(1);
      assertThat(process.fit().orElseThrow().converged()).isFalse();
    }
  }

  @Test
  void refusesDataThatLeaveNothingToFit() {
    Points points = scattered(20);
    Observations plane = GaussianProcess.of(points, points.coordinates(0)).withMean(Mean.linear());
    Observations stacked = GaussianProcess.of(Points.euclidean(ones(20)), uniform(20, 1));
    var refusal = assertThatExceptionOfType(BadInputException.class);
    refusal
        .isThrownBy(() -> GaussianProcess.of(points, ones(20)).fit(solver))
        .withMessageContaining("constant");
    refusal
        .isThrownBy(() -> plane.fit(solver))
        .withMessageContaining("explains the response exactly");
    refusal.isThrownBy(() -> stacked.fit(solver)).withMessageContaining("one place");
  }

  /**
   * Over the draws, each parameter's squared errors in standard errors add up as a χ² does, and so
   * does twice the likelihood that the estimates gain over the truth.
   */
  private void recovers(
      Covariance truth, Points points, FitOptions options, int parameters, int draws) {
    Simulation fields = simulate(truth, points, draws);
    Map<Parameter, Double> squares = new EnumMap<>(Parameter.class);
    double gain = 0;
    for (int k = 0; k < draws; k++) {
      Observations data = GaussianProcess.of(points, fields.draw(k));
      GaussianProcess process = data.fit(solver, options);
      Fit fit = process.fit().orElseThrow();
      assertThat(fit.converged()).isTrue();
      assertThat(fit.standardErrors()).hasSize(parameters);
      gain += process.likelihood().value() - data.condition(solver, truth).likelihood().value();
      fit.standardErrors()
          .forEach(
              (parameter, error) -> {
                double estimate = parameter.in(process.covariance());
                // A positive parameter's estimate is close to normal on the logarithmic scale.
                double miss =
                    parameter == Parameter.ANISOTROPY_ANGLE
                        ? Math.IEEEremainder(estimate - parameter.in(truth), 180)
                        : estimate * Math.log(estimate / parameter.in(truth));
                assertThat(error).as("%s", parameter).isLessThan(parameter.in(truth));
                squares.merge(parameter, Math.pow(miss / error, 2), Double::sum);
              });
    }
    assertThat(chiSquaredTail(2 * gain, parameters * draws)).isBetween(0.001, 0.999);
    squares.forEach(
        (parameter, sum) ->
            assertThat(chiSquaredTail(sum, draws)).as("%s", parameter).isGreaterThan(0.001));
  }

  private static double chiSquaredTail(double value, int degreesOfFreedom) {
    return RegularizedGamma.Q.value(degreesOfFreedom / 2.0, value / 2);
  }

  private Observations observe(Covariance truth, Points points) {
    return GaussianProcess.of(points, simulate(truth, points, 1).draw(0));
  }

  private Simulation simulate(Covariance truth, Points points, int draws) {
    return GaussianProcess.simulatePrior(
        solver, truth, Sites.of(points), Draws.ofObservations(draws, 1));
  }

  private static Points scattered(int n) {
    return Points.euclidean(uniform(n, 1), uniform(n, 2));
  }
}
