package dev.tilechol.solver.flat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.inputs.matrix.Correlation;
import dev.tilechol.inputs.matrix.PointCovariance;
import dev.tilechol.inputs.matrix.PointMatrix;
import dev.tilechol.inputs.matrix.RadialCorrelation;
import java.util.Random;
import org.junit.jupiter.api.Test;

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

  @Test
  void longChainsKeepMiddlingDiagonalTilesWhole() {
    PointCovariance rough = scattered(RadialCorrelation.exponential());
    var matrix = new PointMatrix(rough, 1024);
    assertThat(TileSizes.isHalved(matrix, 1, 1e-8, 4)).isTrue();
    assertThat(TileSizes.isHalved(matrix, 1, 1e-8, 16)).isFalse();
    assertThat(TileSizes.isHalved(matrix, 1, 0, 4)).isFalse();
    assertThat(TileSizes.isHalved(PointMatrix.coarseFirst(rough, 1024), 1, 1e-8, 1)).isFalse();
  }

  @Test
  void aSmallMatrixIsOneTile() {
    assertThat(TileSizes.of(1, 1)).isOne();
    assertThat(TileSizes.of(140, 64)).isEqualTo(140);
  }
}
