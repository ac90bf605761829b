package dev.tilechol.tlr.radial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.tlr.dense.Matrix;
import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("kernels")
class RadialTest {
  record Case(Radial radial, DoubleUnaryOperator exact, double allowed) {}

  private static Case tabulated(DoubleUnaryOperator exact) {
    return new Case(Radial.tabulated(exact), exact, 2e-15);
  }

  static Stream<Case> functions() {
    return Stream.of(
        new Case(Radial.exponential(), x -> Math.exp(-x), 3e-16),
        new Case(Radial.gaussian(), x -> Math.exp(-x * x / 2), 4e-16),
        new Case(Radial.wendland(), x -> x < 1 ? Math.pow(1 - x, 4) * (4 * x + 1) : 0, 1e-15),
        new Case(Radial.pointwise(x -> 1 / (1 + x)), x -> 1 / (1 + x), 0),
        tabulated(x -> x > 1e3 ? 0 : (1 + x) * Math.exp(-x)),
        tabulated(x -> Math.exp(-Math.pow(x, 0.1) - x)),
        tabulated(x -> Math.exp(-x * x / 800)));
  }

  @ParameterizedTest
  @MethodSource("functions")
  void matchesTheFunctionAtEveryScaleAndLength(Case function) {
    var random = new Random(1);
    for (int trial = 0; trial < 400; trial++) {
      int n = trial % 100;
      double scale = Math.pow(10, random.nextDouble(-11, 3));
      double spread = trial % 3 == 0 ? 30 : 2;
      double[] squares = new double[n + 2];
      Arrays.setAll(
          squares, _ -> Math.pow(scale * Math.pow(2, random.nextDouble(-spread, spread)), 2));
      squares[random.nextInt(n + 2)] =
          new double[] {0, 1, 4, 1e300, Double.POSITIVE_INFINITY, scale * scale}[trial % 7 % 6];
      double[] values = squares.clone();
      function.radial.apply(n, values, 1);
      for (int i = 1; i <= n; i++) {
        double x = Math.sqrt(squares[i]);
        assertThat(values[i])
            .as("at %s", x)
            .isCloseTo(function.exact.applyAsDouble(x), within(function.allowed));
      }
      assertThat(new double[] {values[0], values[n + 1]})
          .containsExactly(squares[0], squares[n + 1]);
    }
  }

  @Test
  void distancesDoNotCancelFarFromTheOrigin() {
    int n = 37;
    double[][] axes = new double[2][n];
    double[] weights = new double[n];
    Arrays.setAll(axes[0], i -> 0x1p40 + 3 * i / 64.0);
    Arrays.setAll(axes[1], i -> -0x1p40 + 4 * i / 64.0);
    Arrays.setAll(weights, i -> 1 / (1.0 + i));
    var points = new WeightedPoints(axes, weights);
    Matrix block = Matrix.zeros(n - 2, 3);
    points.evaluate(Radial.exponential(), 2, points, 5, block);
    for (int j = 0; j < 3; j++) {
      for (int i = 0; i < n - 2; i++) {
        double expected =
            Math.exp(-5 * Math.abs(i + 2 - (j + 5)) / 64.0) * weights[i + 2] * weights[j + 5];
        assertThat(block.get(i, j)).isCloseTo(expected, within(6e-16 * expected));
      }
    }
  }
}
