package dev.tilechol.solver.statistics.variogram;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.FactorKind;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.covariance.Embedding;
import dev.tilechol.solver.api.VariogramOptions;
import dev.tilechol.solver.statistics.RepeatedPlaces;
import dev.tilechol.solver.statistics.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * The axes on which a variogram measures distance: those of space, then any scaled time. Rows that
 * must not be paired lie beyond the cutoff on one more.
 */
final class LagSpace {
  /** A further column that has fewer rows for each value would leave too few pairs. */
  private static final int ROWS_PER_VALUE = 10;

  private final List<double[]> axes;
  private final Map<String, double[]> matched = new LinkedHashMap<>();
  private final double cutoff;

  LagSpace(Points points, VariogramOptions options) {
    axes = new ArrayList<>(List.of(Embedding.cartesian(points)));
    OptionalDouble timeScale = timeScale(options);
    List<String> names = points.columnNames();
    for (int c = points.dimensions(); c < names.size(); c++) {
      double[] column = points.column(c);
      boolean isTime = points.hasTime() && c == points.dimensions();
      if (isTime && timeScale.isPresent()) {
        axes.add(
            Arrays.stream(column).map(t -> (t - column[0]) * timeScale.getAsDouble()).toArray());
      } else if (isTime
          || Arrays.stream(column).distinct().count() <= column.length / ROWS_PER_VALUE) {
        matched.put(names.get(c), column);
      }
    }
    options.model().stream()
        .flatMap(model -> model.terms().stream())
        .flatMap(term -> term.factors().stream())
        .filter(factor -> factor.kind() == FactorKind.COREGION)
        .map(factor -> factor.columns().getFirst().names().getFirst())
        .forEach(name -> matched.put(name, RepeatedPlaces.asAxis(points.labels(name))));
    cutoff = options.cutoff().orElse(Vectors.diagonal(axes()) / 3);
    if (!matched.isEmpty()) {
      int[] first = RepeatedPlaces.firstRows(matched.values().toArray(double[][]::new), _ -> true);
      axes.add(Arrays.stream(first).mapToDouble(row -> 2 * cutoff * row).toArray());
    }
  }

  double[][] axes() {
    return axes.toArray(double[][]::new);
  }

  double cutoff() {
    return cutoff;
  }

  /** The columns in which two rows must agree to be paired. */
  List<String> matched() {
    return List.copyOf(matched.keySet());
  }

  private static OptionalDouble timeScale(VariogramOptions options) {
    return options.timeScale().isPresent()
        ? options.timeScale()
        : options.model().stream()
            .filter(Covariance::isOneKernel)
            .mapToDouble(Covariance::timeScale)
            .findFirst();
  }
}
