package dev.tilechol.lab.experiments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimingStatisticsTest {
  private static final int REPEATS = 2000;

  /** Three standard errors of a share near 5%, over the repeats. */
  private static final double SAMPLING = 3 * Math.sqrt(0.05 * 0.95 / REPEATS);

  private final Random random = new Random(8);

  /** Times with 5% of noise, of which one in twenty is disturbed and takes up to twice as long. */
  private double[] times(int launches, double typical) {
    return DoubleStream.generate(
            () ->
                typical
                    * Math.exp(0.05 * random.nextGaussian())
                    * (random.nextInt(20) == 0 ? 1 + random.nextDouble() : 1))
        .limit(launches)
        .toArray();
  }

  private List<RankSumComparison> comparisons(int launches, double slowdown) {
    return Stream.generate(
            () -> RankSumComparison.of(times(launches, 1), times(launches, slowdown)))
        .limit(REPEATS)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 5, 6, 7})
  void ofAllOrdersThatEqualConfigurationsCanTakeAtMostTheLevelRaiseAnAlarm(int launches) {
    int orders = 0;
    int alarms = 0;
    for (int mask = 0; mask < 1 << (2 * launches); mask++) {
      if (Integer.bitCount(mask) == launches) {
        var comparison = RankSumComparison.of(places(mask, launches), places(~mask, launches));
        assertThat(comparison.low() > 1 || comparison.high() < 1)
            .isEqualTo(comparison.pValue() <= RankSumComparison.LEVEL);
        orders++;
        alarms += comparison.differs() ? 1 : 0;
      }
    }
    assertThat((double) alarms / orders)
        .isBetween(RankSumComparison.LEVEL / 2, RankSumComparison.LEVEL);
  }

  private static double[] places(int mask, int launches) {
    return IntStream.range(0, 2 * launches)
        .filter(i -> ((mask >> i) & 1) == 1)
        .mapToDouble(i -> i + 1)
        .toArray();
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 50})
  void noisyTimesOfOneConfigurationRaiseFalseAlarmsWithinTheLevel(int launches) {
    long alarms = comparisons(launches, 1).stream().filter(RankSumComparison::differs).count();

    assertThat((double) alarms / REPEATS).isBetween(0.02, RankSumComparison.LEVEL + SAMPLING);
  }

  @Test
  void aPlantedSlowdownOfAFifthIsFoundAndBracketed() {
    List<RankSumComparison> all = comparisons(10, 1.2);

    long found = all.stream().filter(c -> c.differs() && c.ratio() > 1).count();
    long bracketed = all.stream().filter(c -> c.low() <= 1.2 && 1.2 <= c.high()).count();
    assertThat((double) found / REPEATS).isGreaterThan(0.9);
    assertThat((double) bracketed / REPEATS).isGreaterThan(0.95 - SAMPLING);
  }

  @Test
  void fourLaunchesAreTheFewestThatCanShowADifference() {
    var three = RankSumComparison.of(new double[] {1, 1, 1}, new double[] {9, 9, 9});
    var four = RankSumComparison.of(new double[] {1, 2, 3, 4}, new double[] {5, 6, 7, 8});

    assertThat(three.couldDiffer()).isFalse();
    assertThat(three.differs()).isFalse();
    assertThat(four.differs()).isTrue();
    assertThat(four.pValue()).isCloseTo(2.0 / 70, within(1e-12));
    assertThat(four.low()).isCloseTo(5.0 / 4, within(1e-12));
    assertThat(four.high()).isCloseTo(8, within(1e-12));
  }

  @Test
  void identicalTimesShowNoDifference() {
    double[] same = {2, 2, 2, 2, 2};

    assertThat(RankSumComparison.of(same, same)).isEqualTo(new RankSumComparison(1, 1, 1, 1));
  }

  @ParameterizedTest
  @CsvSource({"1, 1, 0", "5, 1, 0.9375", "6, 1, 0.96875", "9, 2, 0.9609375", "20, 6, 0.9586105"})
  void theIntervalOfAMedianLiesBetweenTheSignTestsOrderStatistics(
      int n, int low, double confidence) {
    MedianInterval median =
        MedianInterval.of(IntStream.range(0, n).mapToDouble(i -> n - i).toArray());

    assertThat(median.value()).isEqualTo((n + 1) / 2.0);
    assertThat(median.low()).isEqualTo(low);
    assertThat(median.high()).isEqualTo(n + 1 - low);
    assertThat(median.confidence()).isCloseTo(confidence, within(1e-7));
  }
}
