package dev.tilechol.inputs.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class CovarianceTest {
  private static final Covariance EXPONENTIAL = Covariance.of(Kernel.EXPONENTIAL, 1, 1);

  @Test
  void kernelsFollowTheirFormulas() {
    Points points = Points.euclidean(of(0, 3, 30), of(0, 4, 0));
    assertThat(Covariance.of(Kernel.EXPONENTIAL, 2, 10).over(points).get(0, 1))
        .isCloseTo(2 * Math.exp(-0.5), within(1e-15));
    assertThat(Covariance.of(Kernel.GAUSSIAN, 2, 10).over(points).get(0, 1))
        .isCloseTo(2 * Math.exp(-0.125), within(1e-15));
    assertThat(Covariance.custom(2, 10, x -> 1 / (1 + x * x)).over(points).get(0, 1))
        .isCloseTo(1.6, within(1e-15));
    SymmetricMatrix wendland = Covariance.of(Kernel.WENDLAND, 2, 10).over(points);
    assertThat(wendland.get(1, 0)).isCloseTo(2 * 3 / 16.0, within(1e-15));
    assertThat(wendland.get(2, 0)).isZero();
  }

  @Test
  void nuggetAndNoiseAreOnTheDiagonalAlone() {
    SymmetricMatrix a = EXPONENTIAL.withNugget(0.25).over(Points.euclidean(of(7, 7)), of(0, 0.5));
    assertThat(of(a.get(0, 0), a.get(1, 1), a.get(0, 1))).containsExactly(1.25, 1.75, 1);
  }

  @Test
  void anisotropyLengthensTheRangeAlongItsDirection() {
    double c = Math.sqrt(3) / 2;
    Points points = Points.euclidean(of(0, c, -0.5), of(0, 0.5, c));
    SymmetricMatrix a = EXPONENTIAL.withAnisotropy(4, 30).over(points);
    assertThat(a.get(0, 1)).isCloseTo(Math.exp(-0.25), within(1e-15));
    assertThat(a.get(0, 2)).isCloseTo(Math.exp(-1), within(1e-15));
  }

  @Test
  void largeCoordinatesKeepTheirSmallDifferences() {
    Points points = Points.euclidean(of(5e9, 5e9 + 0.375)).withTime(of(1.7e12, 1.7e12 + 5));
    SymmetricMatrix a = EXPONENTIAL.withRange(0.7).withTimeScale(0.1).over(points);
    assertThat(a.get(0, 1)).isCloseTo(Math.exp(-0.625 / 0.7), within(1e-15));
  }

  @Test
  void theGlobeHasChordsAndNoSeams() {
    Points points = Points.lonLat(of(180, -180, 20, 380, 0, 77, 90), of(10, 10, -5, -5, 90, 90, 0));
    SymmetricMatrix a = EXPONENTIAL.withRange(6371).over(points);
    assertThat(of(a.get(0, 1), a.get(2, 3), a.get(4, 5))).containsOnly(1);
    assertThat(a.get(4, 6)).isCloseTo(Math.exp(-Math.sqrt(2)), within(1e-15));
  }

  @Test
  void theGridTakesTheSmallestSideAndVariesItsLastAxisFastest() {
    Points five = Points.grid(5, 2);
    assertThat(five.coordinates(0)).containsExactly(0, 0, 0, 1 / 3.0, 1 / 3.0);
    assertThat(five.coordinates(1)).containsExactly(0, 1 / 3.0, 2 / 3.0, 0, 1 / 3.0);
    assertThat(Points.grid(125, 3).coordinates(2)[1]).isEqualTo(1 / 5.0);
    assertThat(Points.grid(126, 3).coordinates(2)[1]).isEqualTo(1 / 6.0);
  }

  @Test
  void pointsDoNotShareTheCallersArrays() {
    double[] x = {1, 2};
    Points points = Points.euclidean(x);
    x[0] = 9;
    points.coordinates(0)[1] = 9;
    assertThat(points.coordinates(0)).containsExactly(1, 2);
  }

  @Test
  void eachBadParameterIsRefusedByName() {
    Points globe = Points.lonLat(of(0, 1), of(0, 1));
    refuses("variance", () -> Matern.of(0, 1, 1));
    refuses("range", () -> Matern.of(1, Double.NaN, 1));
    refuses("range", () -> EXPONENTIAL.withRange(1e-300).over(globe));
    refuses("smoothness", () -> Matern.of(1, 1, -1));
    refuses("smoothness", () -> EXPONENTIAL.withSmoothness(1));
    refuses("nugget", () -> EXPONENTIAL.withNugget(-1e-9));
    refuses("timeScale", () -> EXPONENTIAL.withTimeScale(Double.POSITIVE_INFINITY));
    refuses("anisotropy", () -> EXPONENTIAL.withAnisotropy(2, 0).over(globe));
    refuses("kernel", () -> Covariance.of(Kernel.WENDLAND, 1, 1).over(globe.withTime(of(0, 1))));
    refuses("correlation", () -> Covariance.custom(1, 1, x -> 2 - x));
    refuses("noise", () -> EXPONENTIAL.over(globe, of(0, -1)));
    refuses("lat", () -> Points.lonLat(of(45), of(105)));
    refuses("coordinates", () -> Points.euclidean(of(1, 2), of(1)));
    refuses("time", () -> globe.withTime(of(0, Double.NaN)));
  }

  private static void refuses(String parameter, ThrowingCallable call) {
    assertThatExceptionOfType(BadInputException.class)
        .isThrownBy(call)
        .satisfies(refusal -> assertThat(refusal.parameter()).contains(parameter));
  }

  private static double[] of(double... values) {
    return values;
  }
}
