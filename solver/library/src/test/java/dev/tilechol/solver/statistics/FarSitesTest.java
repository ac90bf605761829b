package dev.tilechol.solver.statistics;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Points;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FarSitesTest {
  private static final Points SERIES = Points.euclidean(new double[] {0, 47}).named("t");
  private static final Points LATER = Points.euclidean(new double[] {100}).named("t");

  @Test
  void aSeasonReachesAnyDistance() {
    accepts(SERIES, LATER, "periodic(t; variance=1, period=12, scale=1) + exponential(t; range=2)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "periodic(t; period=12, scale=1) * exponential(t; range=2)",
        "gaussian(t; range=1000) * exponential(t; range=2)"
      })
  void aProductReachesNoFurtherThanItsShortestFactor(String formula) {
    refuses(SERIES, LATER, formula);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "exponential(lonlat(lon,lat), day; range=[400,2])",
        "exponential(day, lonlat(lon,lat); range=[100000,400])",
        "exponential(lonlat(lon,lat); range=400) + periodic(day; period=7, scale=1)"
      })
  void swappedAxesAreFoundWhateverReadsTheTime(String formula) {
    Points data = stations(new double[] {-90, -85}, new double[] {38, 44}, 1);
    refuses(data, stations(new double[] {38, 44}, new double[] {-90, -85}, 1), formula);
    accepts(data, stations(new double[] {-89, -86}, new double[] {39, 43}, 1e7), formula);
  }

  private static Points stations(double[] lon, double[] lat, double day) {
    return Points.lonLat(lon, lat).named("lon", "lat").withColumn("day", new double[] {day, day});
  }

  private static void accepts(Points data, Points sites, String formula) {
    Covariance covariance = Covariance.parse(formula);
    assertThatNoException().isThrownBy(() -> FarSites.refuse(data, sites, covariance, "more"));
  }

  private static void refuses(Points data, Points sites, String formula) {
    Covariance covariance = Covariance.parse(formula);
    assertThatExceptionOfType(BadInputException.class)
        .isThrownBy(() -> FarSites.refuse(data, sites, covariance, "more"))
        .withMessageContaining("far beyond");
  }
}
