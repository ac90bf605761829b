package dev.tilechol.inputs.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RasterTest {
  @Test
  void theCentresOfARasterGiveItBack() {
    var raster = new Raster(-10, 100, 2, 106, 3, 2);
    assertThat(raster.x()).containsExactly(-8, -4, 0, -8, -4, 0);
    assertThat(raster.y()).containsExactly(101.5, 101.5, 101.5, 104.5, 104.5, 104.5);
    assertThat(Raster.through(raster.x(), raster.y())).isEqualTo(raster);
  }

  @Test
  void sitesComeInAnyOrderAndLeaveHoles() {
    double[] x = {4, 0, 1, 4};
    double[] y = {2, 0, 0, 0};
    Raster raster = Raster.through(x, y);
    double hole = Double.NaN;
    assertThat(raster).isEqualTo(new Raster(-0.5, -1, 4.5, 3, 5, 2));
    assertThat(raster.spread(x, y, new double[] {7, 8, 9, 6}))
        .containsExactly(8, 9, hole, hole, 6, hole, hole, hole, hole, 7);
  }

  @Test
  void roundedCoordinatesAreCountedRightAcrossAWideHole() {
    // Half minutes to four decimals: single steps are 0.0083 or 0.0084.
    double[] x =
        IntStream.range(0, 1000)
            .filter(i -> i < 50 || i >= 950)
            .mapToDouble(i -> Math.rint(i / 120.0 * 1e4) / 1e4)
            .toArray();
    double[] y = IntStream.range(0, x.length).mapToDouble(i -> 45 + 1e-13 * (i % 3)).toArray();
    Raster raster = Raster.through(x, y);
    assertThat(new int[] {raster.width(), raster.height()}).containsExactly(1000, 1);
    assertThat(raster.cellHeight()).isCloseTo(1 / 120.0, within(0.5e-4 / 999));
  }

  @ParameterizedTest
  @CsvSource({
    "0 1 2.4, 0 0 0, not evenly spaced",
    "0 1 0, 0 0 0, 'more than one lies at (0.0, 0.0)'",
    "0 1 17 40, 9 30 0 1, scattered",
    "3, 4, one place"
  })
  void otherSitesAreRefused(String x, String y, String reason) {
    assertThatThrownBy(() -> Raster.through(numbers(x), numbers(y)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(reason);
  }

  private static double[] numbers(String text) {
    return Arrays.stream(text.split(" ")).mapToDouble(Double::parseDouble).toArray();
  }
}
