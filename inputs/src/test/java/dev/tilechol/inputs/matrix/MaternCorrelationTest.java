package dev.tilechol.inputs.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.util.SplittableRandom;
import org.apfloat.Apfloat;
import org.apfloat.ApfloatMath;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MaternCorrelationTest {
  /** A few dozen roundings: the continued fraction takes up to 200 terms. */
  private static final double RELATIVE = 1e-14;

  @ParameterizedTest
  @CsvSource({
    "0.8, 0, 1",
    "0.8, 1e-300, 1",
    "0.05, 1e-12, 0.9376252642822005",
    "1, 2, 0.27973176363304486",
    "0.4999999, 1, 0.3678793811448651",
    "2.5, 1, 0.8583853627333654",
    "50, 1e-6, 0.9999999999999949",
    "200, 10, 0.881977864763994",
    "0.8, 700, 8.704427931019648e-304"
  })
  void matchesFiftyDigitValuesWhereTheTextbookFormulaFails(double nu, double x, double expected) {
    assertThat(matern(nu, x)).isCloseTo(expected, within(RELATIVE * expected));
  }

  @Test
  void matchesExactArithmeticOnBothSidesOfEverySwitch() {
    var random = new SplittableRandom(1);
    for (double nu : new double[] {0.01, 0.3, 0.999999, 1.000001, 1.7, 12.3, 299.7, 300.2}) {
      for (double x :
          new double[] {1e-3, random.nextDouble(), 1, 1.0001, random.nextDouble(2, 30)}) {
        double expected = exact(nu, x);
        assertThat(matern(nu, x))
            .as("%s at %s", nu, x)
            .isCloseTo(expected, within(RELATIVE * expected));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-9, 0.3, 1, 4, 60})
  void halfIntegersHaveClosedForms(double x) {
    double e = Math.exp(-x);
    assertThat(matern(0.5, x) / e).isCloseTo(1, within(RELATIVE));
    assertThat(matern(1.5, x) / (e * (1 + x))).isCloseTo(1, within(RELATIVE));
    assertThat(matern(2.5, x) / (e * (1 + x + x * x / 3))).isCloseTo(1, within(RELATIVE));
  }

  @Test
  void becomesGaussianAsTheSmoothnessGrows() {
    // M(ν, x) = exp(-x² / 4ν) (1 + O(1 / ν)) at x of the order of √ν.
    assertThat(matern(1e12, 2e6)).isCloseTo(Math.exp(-1), within(1e-12));
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-6, 0.05, 1, 2, 7.5, 50, 300, 301, 1e9, 1e300})
  void fallsFromOneToZeroOverAllDoubles(double nu) {
    double last = 1;
    for (double x = Double.MIN_VALUE; x < Double.POSITIVE_INFINITY; x *= 2) {
      double value = matern(nu, x);
      assertThat(value).as("at %s", x).isBetween(0.0, last + RELATIVE);
      last = value;
    }
    assertThat(last).isZero();
    assertThat(matern(nu, Double.POSITIVE_INFINITY)).isZero();
  }

  private static double matern(double nu, double x) {
    return new MaternCorrelation(nu).applyAsDouble(x);
  }

  private static double exact(double smoothness, double at) {
    var nu = new Apfloat(new BigDecimal(smoothness), 40);
    var x = new Apfloat(new BigDecimal(at), 40);
    var two = new Apfloat(2, 40);
    Apfloat product = ApfloatMath.pow(x.divide(two), nu).multiply(ApfloatMath.besselK(nu, x));
    return Double.parseDouble(two.multiply(product).divide(ApfloatMath.gamma(nu)).toString());
  }
}
