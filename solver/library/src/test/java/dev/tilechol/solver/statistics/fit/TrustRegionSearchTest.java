package dev.tilechol.solver.statistics.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;

class TrustRegionSearchTest {
  private static final double[] LOWER = {-5, -5};
  private static final double[] UPPER = {5, 5};

  @Test
  void followsANarrowRidgeAndMeasuresItsCurvature() {
    TrustRegionSearch climb =
        climb(x -> -5e4 * square(x[0] + x[1] - 1) - Math.cosh(x[0] - x[1] - 3), 0, 0);
    assertThat(climb.hasConverged()).isTrue();
    assertThat(climb.position()).containsExactly(new double[] {2, -1}, within(2e-3));
    double[][] h = climb.model().curvature();
    assertThat(h[0][0] - h[0][1]).isCloseTo(2, within(0.01));
    assertThat(h[0][0] + h[0][1]).isCloseTo(2e5, within(1.0));
  }

  @Test
  void followsACurvedValley() {
    TrustRegionSearch climb =
        climb(x -> -100 * square(x[1] - x[0] * x[0]) - square(1 - x[0]), -1.2, 1);
    assertThat(climb.position()).containsExactly(new double[] {1, 1}, within(0.1));
  }

  @Test
  void stopsExactlyAtABoundAndStillFitsTheRest() {
    TrustRegionSearch climb = climb(x -> -square(x[0] - 9) - 10 * square(x[1] - x[0] / 2), 0, 0);
    assertThat(climb.hasConverged()).isTrue();
    assertThat(climb.position()[0]).isEqualTo(5);
    assertThat(climb.position()[1]).isCloseTo(2.5, within(1e-3));
  }

  @Test
  void leavesASaddleWhereTheGradientIsZero() {
    TrustRegionSearch climb = climb(x -> -square(x[0]) - square(x[1] * x[1] - 4), 0, 0);
    assertThat(climb.hasConverged()).isTrue();
    assertThat(Math.abs(climb.position()[1])).isCloseTo(2, within(1e-3));
  }

  @Test
  void stepsBackFromWhereTheFunctionIsUndefined() {
    TrustRegionSearch climb =
        climb(
            x ->
                x[0] > 0.3
                    ? Double.NEGATIVE_INFINITY
                    : 5 * x[0] - Math.exp(8 * x[0]) - square(x[1]),
            -3.4,
            1);
    assertThat(climb.hasConverged()).isTrue();
    assertThat(climb.position()[0]).isCloseTo(Math.log(5 / 8.0) / 8, within(1e-3));
  }

  @Test
  void aTopAtTheEdgeOfTheUndefinedIsNotConverged() {
    TrustRegionSearch climb =
        climb(x -> x[0] > 1 ? Double.NEGATIVE_INFINITY : 10 * x[0] - square(x[1]), 0, 0);
    assertThat(climb.hasConverged()).isFalse();
    assertThat(climb.position()[0]).isBetween(0.9, 1.0);
  }

  private static TrustRegionSearch climb(ToDoubleFunction<double[]> f, double... start) {
    var climb = new TrustRegionSearch(f, LOWER, UPPER, start, Quadratic.round(2, 100));
    climb.run(1e-6, true, true);
    return climb;
  }

  private static double square(double x) {
    return x * x;
  }
}
