package dev.tilechol.solver.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.Prediction;
import dev.tilechol.solver.api.Scores;
import dev.tilechol.solver.api.Transform;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScoresTest {
  @Test
  void standardizedErrorsSkipSitesWithNoSpreadOrNoValue() {
    double[] sd = {1, 2, 4, 0, 1};
    Scores scores =
        new Prediction(new double[5], sd, sd).score(new double[] {1, -6, 20, 1, Double.NaN});
    assertThat(scores.standardizedMean()).isCloseTo(1, within(1e-14));
    assertThat(scores.standardizedSd()).isCloseTo(4, within(1e-14));
  }

  @ParameterizedTest
  @CsvSource({"0, 1, 1", "5, 0.3, 400", "-2, 1.5, 0.001"})
  void logNormalScoresMatchQuadrature(double mean, double sd, double value) {
    // CRPS = 2 ∫ (1[value < q] - u) (q - value) du, over the quantiles q at the levels u.
    double step = 1e-4;
    double level = 0;
    double crps = 0;
    double expected = 0;
    for (double z = -12; z < 12; z += step) {
      double mass = step * Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI);
      double q = Math.exp(mean + sd * z);
      crps += 2 * mass * ((value < q ? 1 : 0) - level - mass / 2) * (q - value);
      expected += mass * q;
      level += mass;
    }
    double[] spread = {sd};
    Scores scores =
        new Prediction(new double[] {mean}, spread, spread, Transform.LOG)
            .score(new double[] {value});
    // The rule's error is of the order of the step's square.
    var close = within(10 * step * step * expected);
    assertThat(scores.crps()).isCloseTo(crps, close);
    assertThat(scores.rmse()).isCloseTo(Math.abs(value - expected), close);
    assertThat(scores.mae()).isCloseTo(Math.abs(value - Math.exp(mean)), close);
  }

  @Test
  void aLogarithmRefusesValuesThatAreNotPositive() {
    double[] values = {1, 0};
    var refusal = assertThatExceptionOfType(BadInputException.class);
    refusal
        .isThrownBy(
            () -> GaussianProcess.of(Points.euclidean(values), values).withTransform(Transform.LOG))
        .withMessageContaining("index 1");
    refusal.isThrownBy(() -> new Prediction(values, values, values, Transform.LOG).score(values));
  }
}
