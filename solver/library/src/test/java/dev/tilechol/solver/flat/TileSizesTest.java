package dev.tilechol.solver.flat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.inputs.matrix.Correlation;
import dev.tilechol.inputs.matrix.PointCovariance;
import dev.tilechol.inputs.matrix.PointMatrix;
import dev.tilechol.inputs.matrix.RadialCorrelation;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TileSizesTest {
  private static final int N = 100_000;

  private static PointCovariance scattered(Correlation correlation) {
    var random = new Random(1);
    double[][] axes = {random.doubles(N, 0, 10).toArray(), random.doubles(N, 0, 10).toArray()};
    return new PointCovariance(axes, correlation, 1, new double[N]);
  }

  @Test
  void smootherCovariancesGetLargerTilesAndMoreRanksSmallerOnes() {
    PointCovariance smooth = scattered(RadialCorrelation.gaussian());
    double multiple = TileSizes.multiple(smooth, 1e-8).orElseThrow();
    assertThat(multiple)
        .isGreaterThan(
            TileSizes.multiple(scattered(RadialCorrelation.exponential()), 1e-8).orElseThrow());
    assertThat(TileSizes.of(N, multiple, 1))
        .isGreaterThan(TileSizes.of(N, multiple, 16))
        .isGreaterThan(TileSizes.of(N, 1));
    assertThat(TileSizes.multiple(smooth, 0)).isEmpty();
  }

  /** Each rule from both sides, so that no case is false for another reason. */
  @ParameterizedTest
  @CsvSource({
    "768, 7, false, true", "736, 7, false, false",
    "1504, 8, false, false", "1536, 8, false, true",
    "1504, 1, true, false", "1536, 1, true, true"
  })
  void manyProcessesOrACoarseTileRaiseTheSizeFromWhichDiagonalTilesAreHalved(
      int tileSize, int processes, boolean coarseFirst, boolean halved) {
    PointCovariance rough = scattered(RadialCorrelation.exponential());
    PointMatrix matrix =
        coarseFirst ? PointMatrix.coarseFirst(rough, tileSize) : new PointMatrix(rough, tileSize);

    assertThat(TileSizes.isHalved(matrix, 1, 1e-8, processes)).isEqualTo(halved);
    assertThat(TileSizes.isHalved(matrix, 1, 0, processes)).isFalse();
  }

  @Test
  void aSmallMatrixIsOneTile() {
    assertThat(TileSizes.of(1, 1)).isOne();
    assertThat(TileSizes.of(140, 64)).isEqualTo(140);
  }
}
