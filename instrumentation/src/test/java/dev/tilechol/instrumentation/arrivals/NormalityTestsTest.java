package dev.tilechol.instrumentation.arrivals;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NormalityTestsTest {
  private static final int[] PRIMES = {2, 3, 5, 7, 11, 13};

  /** Value i, from 1, is a power of the sum of frac(i² √p) over the first few primes. */
  private static double[] sample(int size, int primes, double power) {
    double[] values = new double[size];
    Arrays.setAll(
        values,
        i ->
            Math.pow(
                Arrays.stream(PRIMES, 0, primes)
                    .mapToDouble(p -> (i + 1.0) * (i + 1) * Math.sqrt(p) % 1)
                    .sum(),
                power));
    return values;
  }

  /** From SciPy's normaltest, R's shapiro.test, and ad.test of R's nortest, to eight digits. */
  @ParameterizedTest
  @CsvSource({
    "20, 3, 1, 0.4982151, 0.32185433, 0.52635038",
    "21, 1, 3, 0.0014168852, 0.0019615853, 0.01000296",
    "51, 2, 1, 0.088931428, 0.22692063, 0.48805441",
    "60, 1, 1, 0.00024377228, 0.0097495163, 0.030844509",
    "200, 6, 1, 0.79397574, 0.60860741, 0.62093894",
    "200, 3, 2, 9.5410751e-06, 1.5246996e-06, 6.6859685e-06",
    "512, 4, 1, 0.94879323, 0.64347994, 0.97900897",
    "1000, 6, 1.5, 0.0016536866, 0.00028691736, 0.0015415789",
    "5000, 6, 1, 0.27295209, 0.27760241, 0.46857219"
  })
  void theTestsAgreeWithIndependentOnes(
      int size, int primes, double power, double dagostino, double shapiro, double anderson) {
    var tests = new NormalityTests(sample(size, primes, power));
    assertThat(tests.dagostino()).isCloseTo(dagostino, withinPercentage(1e-5));
    assertThat(tests.shapiroWilk()).isCloseTo(shapiro, withinPercentage(1e-5));
    assertThat(tests.andersonDarling()).isCloseTo(anderson, withinPercentage(1e-5));
  }

  @Test
  void anOutlierBeyondTheRangeOfTheNormalTailIsStillRejected() {
    double[] values = new double[NormalityTests.MAX_SIZE];
    values[0] = 1;
    var tests = new NormalityTests(values);
    assertThat(tests.dagostino()).isBetween(0.0, 1e-20);
    assertThat(tests.shapiroWilk()).isBetween(0.0, 1e-20);
    assertThat(tests.andersonDarling()).isBetween(0.0, 1e-20);
  }
}
