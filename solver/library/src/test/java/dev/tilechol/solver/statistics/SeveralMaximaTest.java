package dev.tilechol.solver.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.solver.api.Draws;
import dev.tilechol.solver.api.FitOptions;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.Observations;
import dev.tilechol.solver.api.Simulation;
import dev.tilechol.solver.api.Sites;
import dev.tilechol.solver.api.Solver;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Likelihoods on which one search from one guess ends at a lesser maximum. */
class SeveralMaximaTest {
  @AutoClose private final Solver solver = Solver.builder().build();

  @Test
  void aFaintTermIsNotTakenForNoise() {
    passesTheTruth(
        "exponential(x; variance=1, range=0.0005) + gaussian(x; variance=0.3, range=0.003)",
        "exponential(x) + gaussian(x)",
        26_000,
        1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"exponential(x) + matern(x)", "matern(x) + exponential(x)"})
  void theSmoothTermGetsItsOwnRangeInEitherOrder(String sought) {
    Covariance found =
        passesTheTruth(
            "exponential(x; variance=0.3, range=0.001) + matern(x; variance=2, range=0.002, smoothness=2.5)",
            sought,
            7000,
            1);
    assertThat(found.parameters("smoothness").getFirst().value()).isGreaterThan(1.2);
  }

  @Test
  void aFaintShortCycleIsFoundFromDistantPoints() {
    Covariance found =
        passesTheTruth(
            "exponential(x; variance=1, range=0.01) + periodic(x; variance=0.1, period=0.0037, scale=1)",
            "exponential(x) + periodic(x)",
            2000,
            2);
    // The phase would slip by a tenth of a cycle over the series.
    assertThat(found.parameters("period").getFirst().value())
        .isCloseTo(0.0037, within(0.1 * 0.0037 * 0.0037));
  }

  @Test
  void aPeriodIsNotTakenForItsHarmonic() {
    double[] t = DenseProcess.uniform(200, 1);
    double[] noise = DenseProcess.uniform(200, 2);
    double[] z =
        Vectors.of(
            i ->
                Math.sin(30 * Math.PI * t[i]) * Math.sin(30 * Math.PI * t[i])
                    + Math.sin(20 * Math.PI * t[i]) / 20
                    + noise[i] / 10,
            200);
    GaussianProcess process =
        GaussianProcess.of(Points.euclidean(t), z)
            .fit(solver, FitOptions.from(Covariance.parse("periodic(x)")));
    assertThat(process.covariance().parameters("period").getFirst().value())
        .isCloseTo(0.1, within(1e-3));
  }

  @ParameterizedTest
  @ValueSource(ints = {7, 8, 10})
  void noOtherSphericalRangeIsMoreLikely(int seed) {
    Points points =
        Points.euclidean(DenseProcess.uniform(250, seed), DenseProcess.uniform(250, -seed));
    Covariance truth = Covariance.parse("spherical(x,y; variance=1, range=0.3)").withNugget(0.01);
    Observations data = GaussianProcess.of(points, DenseProcess.draw(truth.over(points), seed));
    double found =
        data.fit(solver, FitOptions.from(Covariance.parse("spherical(x,y)"))).likelihood().value();
    for (int k = 5; k < 30; k++) {
      FitOptions held = FitOptions.from(truth.withRange(0.04 * k)).fix("range");
      assertThat(data.fit(solver, held).likelihood().value()).isLessThan(found + 1e-3);
    }
  }

  private Covariance passesTheTruth(String formula, String sought, int n, int seed) {
    Covariance truth = Covariance.parse(formula).withNugget(0.1);
    Points points = Points.euclidean(DenseProcess.uniform(n, seed));
    Simulation field =
        GaussianProcess.simulatePrior(
            solver, truth, Sites.of(points), Draws.ofObservations(1, seed));
    Observations data = GaussianProcess.of(points, field.draw(0));
    GaussianProcess process = data.fit(solver, FitOptions.from(Covariance.parse(sought)));
    assertThat(process.fit().orElseThrow().converged()).isTrue();
    assertThat(process.likelihood().value())
        .isGreaterThan(data.condition(solver, truth).likelihood().value());
    return process.covariance();
  }
}
