package dev.tilechol.cli.statistics;

import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.instrumentation.page.Plot;
import dev.tilechol.solver.api.Variogram;
import dev.tilechol.solver.api.VariogramOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The page's figure of a variogram. */
final class VariogramPlot {
  private static final int BINS = 24;

  /** The model has levelled off where it reaches this share of its greatest value. */
  private static final double SILL = 0.98;

  private static final int MOST_ZOOMS = 2;

  private VariogramPlot() {}

  /** The data beside a fitted covariance, to about twice as far as that keeps rising. */
  static Plot ofFit(ModelledData data, Covariance fitted) {
    VariogramOptions options = VariogramOptions.defaults().withBins(BINS).withModel(fitted);
    Variogram seen = data.observations().variogram(options);
    for (int zoom = 0; zoom < MOST_ZOOMS; zoom++) {
      double sill = seen.bins().stream().mapToDouble(Variogram.Bin::model).max().orElse(0);
      double level =
          seen.bins().stream()
              .filter(bin -> bin.model() >= SILL * sill)
              .mapToDouble(Variogram.Bin::distance)
              .findFirst()
              .orElse(0);
      if (level == 0 || level > seen.cutoff() / 4) {
        break;
      }
      seen = data.observations().variogram(options.withCutoff(2 * level));
    }
    return of(seen, data.rows().columns().lonLat());
  }

  /** Dots for each direction, with a line for any model. */
  static Plot of(Variogram variogram, boolean lonLat) {
    Map<Double, List<Variogram.Bin>> directions =
        variogram.bins().stream()
            .collect(
                Collectors.groupingBy(Variogram.Bin::direction, TreeMap::new, Collectors.toList()));
    boolean modelled = variogram.bins().stream().anyMatch(bin -> !Double.isNaN(bin.model()));
    List<Plot.Curve> curves = new ArrayList<>();
    directions.forEach(
        (angle, bins) -> {
          boolean alone = directions.size() == 1;
          String direction = Formatting.number(angle, 4) + "°";
          double[] x = bins.stream().mapToDouble(Variogram.Bin::distance).toArray();
          double[] seen = bins.stream().mapToDouble(Variogram.Bin::semivariance).toArray();
          curves.add(Plot.Curve.dots(alone ? "data" : direction, x, seen));
          if (modelled) {
            double[] expected = bins.stream().mapToDouble(Variogram.Bin::model).toArray();
            curves.add(Plot.Curve.line(alone ? "model" : direction, x, expected));
          }
        });
    return new Plot.Chart(
        "Variogram",
        "Half the mean squared difference between residuals, by distance."
            + (modelled
                ? " Lines are the model. The likelihood cares most for short distances, so they may"
                    + " stray from the data at long ones."
                : ""),
        lonLat ? "distance (km)" : "distance",
        "semivariance",
        curves);
  }
}
