package dev.tilechol.solver.statistics;

import static dev.tilechol.solver.statistics.DenseProcess.uniform;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.api.GaussianProcess;
import dev.tilechol.solver.api.Mean;
import dev.tilechol.solver.api.Observations;
import dev.tilechol.solver.api.Variogram;
import dev.tilechol.solver.api.Variogram.Bin;
import dev.tilechol.solver.api.VariogramOptions;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VariogramTest {
  private static final VariogramOptions DEFAULTS = VariogramOptions.defaults();

  @ParameterizedTest
  @CsvSource({"1, 1, 0.1", "2, 1, 2", "2, 3, 0.3", "2, 4, 0.2", "3, 1, 0.4", "6, 1, 0.9"})
  void smallDataMatchALoopOverAllPairs(int dimensions, int directions, double cutoff) {
    int n = 200;
    int count = 5;
    double[][] axes = new double[dimensions][];
    Arrays.setAll(axes, axis -> uniform(n, axis));
    double[] z = uniform(n, 9);
    Covariance model =
        Matern.of(2, 0.2, 1.5).withNugget(0.1).withAnisotropy(dimensions == 2 ? 3 : 1, 20);
    SymmetricMatrix a = model.over(Points.euclidean(axes));
    double[][] sums = new double[directions * count][4];
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < i; j++) {
        double distance = 0;
        for (double[] axis : axes) {
          distance = Math.hypot(distance, axis[i] - axis[j]);
        }
        double angle =
            directions == 1 ? 0 : Math.atan((axes[1][i] - axes[1][j]) / (axes[0][i] - axes[0][j]));
        int sector = (int) Math.round((angle / Math.PI + 1) * directions) % directions;
        if (distance < cutoff) {
          double[] pair = {1, distance, Math.pow(z[i] - z[j], 2) / 2, 2.1 - a.get(i, j)};
          Vectors.addScaled(1, pair, sums[sector * count + (int) (distance / cutoff * count)]);
        }
      }
    }
    List<double[]> filled = Arrays.stream(sums).filter(sum -> sum[0] > 0).toList();

    Variogram found =
        GaussianProcess.of(Points.euclidean(axes), z)
            .variogram(
                DEFAULTS
                    .withCutoff(cutoff)
                    .withBins(count)
                    .withDirections(directions)
                    .withModel(model));
    assertThat(found.isSampled()).isFalse();
    assertThat(found.bins()).hasSameSizeAs(filled);
    for (int k = 0; k < filled.size(); k++) {
      Bin bin = found.bins().get(k);
      assertThat(new double[] {1, bin.distance(), bin.semivariance(), bin.model()})
          .containsExactly(
              Vectors.standardized(filled.get(k), 0, (double) bin.pairs()), within(1e-12));
    }
  }

  @Test
  void aGridsPairsOnAnEdgeAllFallBelowIt() {
    Points line = Points.grid(100, 1);
    Variogram found =
        GaussianProcess.of(line, line.coordinates(0))
            .variogram(DEFAULTS.withCutoff(0.03).withBins(3));
    assertThat(found.bins()).extracting(Bin::pairs).containsExactly(99L, 98L, 97L);
  }

  @Test
  void aTrendIsTakenOutFirst() {
    Points points = Points.euclidean(uniform(50, 1), uniform(50, 2));
    Observations plane = GaussianProcess.of(points, points.coordinates(1));
    assertThat(plane.variogram(DEFAULTS).bins().getLast().semivariance()).isGreaterThan(0.01);
    assertThat(plane.withMean(Mean.linear()).variogram(DEFAULTS).bins())
        .allMatch(bin -> bin.semivariance() < 1e-28);
  }

  @Test
  void directionsOnTheGlobeCountFromEast() {
    // At 60° north a degree of longitude is half one of latitude.
    Points corners =
        Points.lonLat(new double[] {179.9, -179.9, 179.9}, new double[] {60, 60, 60.1});
    Variogram found =
        GaussianProcess.of(corners, new double[] {0, 2, 6})
            .variogram(DEFAULTS.withCutoff(20).withBins(1).withDirections(18));
    assertThat(found.bins())
        .extracting(bin -> Math.round(bin.direction() / 45), bin -> Math.round(bin.semivariance()))
        .containsExactly(tuple(0L, 2L), tuple(2L, 18L), tuple(3L, 8L));
  }

  @Test
  void withoutATimeScaleOnlyRowsOfOneTimeArePaired() {
    Points points = Points.euclidean(new double[] {0, 3, 0, 3}).withTime(new double[] {7, 7, 9, 9});
    Observations data = GaussianProcess.of(points, new double[] {0, 2, 100, 102});
    VariogramOptions options = DEFAULTS.withCutoff(5).withBins(5);
    assertThat(data.variogram(options).bins())
        .extracting(Bin::pairs, Bin::semivariance)
        .containsExactly(tuple(2L, 2.0));
    for (VariogramOptions scaled :
        List.of(options.withTimeScale(2), options.withModel(Matern.of(1, 1, 1).withTimeScale(2)))) {
      assertThat(data.variogram(scaled).bins())
          .extracting(Bin::distance)
          .containsExactly(3.0, 4.0, 5.0);
    }
  }

  @Test
  void aFormulasDaysAndVariablesAreNotMixed() {
    // Five places, each on two days for two metals. The depths never repeat.
    String[] metal = new String[20];
    Arrays.setAll(metal, i -> i < 10 ? "lead" : "zinc");
    Points points =
        Points.euclidean(Vectors.of(i -> i % 5, 20))
            .withColumn("day", Vectors.of(i -> i % 10 < 5 ? 1 : 2, 20))
            .withColumn("depth", uniform(20, 1))
            .withLabels("metal", metal);
    Covariance model =
        Covariance.parse(
            "coregion(metal; sd=[1,3], correlation=[0.5]) * exponential(x; range=2) * exponential(day; range=1)");
    Variogram found =
        GaussianProcess.of(points, Vectors.of(i -> i, 20))
            .variogram(DEFAULTS.withCutoff(1).withModel(model));
    assertThat(found.matched()).containsExactly("day", "metal");
    assertThat(found.bins())
        .extracting(Bin::pairs, Bin::semivariance)
        .containsExactly(tuple(16L, 0.5));
    assertThat(found.bins().getFirst().model()).isCloseTo(5 * (1 - Math.exp(-0.5)), within(1e-14));
  }

  @Test
  void aSampleGivesEveryPairOfABinTheSameChance() {
    // Three quarters of the points crowd into the first half, so fair shares are not even ones.
    int n = 40_000;
    int count = 8;
    double[] x = Vectors.of(i -> i < 30_000 ? i : 3.0 * i - 60_000, n);
    double[] z = Arrays.stream(x).map(u -> u < 30_000 ? 0 : u).toArray();
    double width = 1000.5;
    Covariance linear = Matern.of(1e9, 1e9, 0.5);
    Variogram found =
        GaussianProcess.of(Points.euclidean(x), z)
            .variogram(DEFAULTS.withCutoff(count * width).withBins(count).withModel(linear));
    double[] pairs = new double[count];
    double[] halves = new double[count];
    for (int i = 0; i < n; i++) {
      for (int j = i + 1; j < n && x[j] - x[i] <= count * width; j++) {
        int bin = (int) ((x[j] - x[i] - 0.1) / width);
        pairs[bin]++;
        halves[bin] += (z[j] - z[i]) * (z[j] - z[i]) / 2;
      }
    }
    assertThat(found.isSampled()).isTrue();
    for (int k = 0; k < count; k++) {
      Bin bin = found.bins().get(k);
      assertThat(bin.pairs()).isGreaterThan(500_000);
      double standardError = 100 / Math.sqrt((double) bin.pairs());
      assertThat(bin.pairs() / bin.share())
          .isCloseTo(pairs[k], withinPercentage(4 * standardError));
      assertThat(bin.model())
          .isCloseTo(bin.distance(), withinPercentage(4 * standardError * Math.sqrt(31)));
      // The pairs across the jump hold most of the sum, and are at least one in 200.
      assertThat(bin.semivariance())
          .isCloseTo(halves[k] / pairs[k], withinPercentage(4 * standardError * Math.sqrt(200)));
    }
  }
}
