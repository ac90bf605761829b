package dev.tilechol.solver.statistics.fit;

import static dev.tilechol.inputs.api.ParameterKind.ANISOTROPY_RATIO;
import static dev.tilechol.inputs.api.ParameterKind.RANGE;
import static dev.tilechol.inputs.api.ParameterKind.TIME_SCALE;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.CovarianceFactor;
import dev.tilechol.inputs.api.CovarianceParameter;
import dev.tilechol.inputs.api.FormulaColumn;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.covariance.Embedding;
import dev.tilechol.solver.statistics.Trend;
import dev.tilechol.solver.statistics.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The scales of a data set, against which a fit measures each parameter. */
final class DataScales {
  /** Values whose spread about the trend is below this share of their size differ by rounding. */
  private static final double ROUNDING = 1e-13;

  private final FreeParameters parameters;
  private final Points points;
  private final double variance;
  private final double timeScale;
  private final Map<CovarianceParameter, DistanceScale> distances = new HashMap<>();
  private final Map<CovarianceParameter, Double> labelVariances = new HashMap<>();

  DataScales(Trend trend, FreeParameters parameters) {
    this.parameters = parameters;
    points = trend.sample().sites().points();
    variance = leftoverVariance(trend);
    timeScale = parameters.free(TIME_SCALE).isEmpty() ? 1 : balancingTimeScale(points);
    Map<List<?>, List<DistanceScale>> known = new HashMap<>();
    for (CovarianceParameter p : parameters.all()) {
      switch (p.kind()) {
        case RANGE, PERIOD -> {
          CovarianceFactor factor = parameters.factor(p);
          var key = List.of(factor.columns(), factor.values(p.kind()).size(), timeScale(p));
          distances.put(p, known.computeIfAbsent(key, _ -> measure(p)).get(p.index()));
        }
        case VARIANCE, SD -> {
          if (parameters.factor(p).kind().hasValuesByLabel()) {
            labelVariances.put(p, labelVariance(trend.leftover(), p));
          }
        }
        default -> {}
      }
    }
    for (CovarianceParameter ratio : parameters.free(ANISOTROPY_RATIO)) {
      if (parameters.factor(ratio).columns().isEmpty() && !Embedding.isPlanar(points)) {
        throw BadInputException.of("anisotropy can be estimated only for points in a plane");
      }
    }
  }

  /**
   * The mean square of what ordinary least squares leaves of the values that a variance belongs to.
   * One that several labels share can be no greater than that of the least.
   */
  double variance(CovarianceParameter p) {
    return labelVariances.getOrDefault(
        p, labelVariances.values().stream().reduce(variance, Math::min));
  }

  /** The time scale that makes time as long as space is wide, if one is sought. */
  double timeScale() {
    return timeScale;
  }

  /** Those that a range or a period divides. */
  DistanceScale distances(CovarianceParameter p) {
    return distances.getOrDefault(p, new DistanceScale(1, 1));
  }

  /** The unscaled axes of a parameter's factor. */
  double[][] axes(CovarianceParameter p) {
    List<FormulaColumn> columns = parameters.factor(p).columns();
    if (!columns.isEmpty()) {
      return columns.stream().flatMap(c -> Stream.of(axes(c))).toArray(double[][]::new);
    }
    double[][] axes = Embedding.withTime(points);
    if (points.hasTime()) {
      axes[axes.length - 1] = scaled(points.times(), timeScale(p));
    }
    return axes;
  }

  private double[][] axes(FormulaColumn column) {
    List<String> names = points.columnNames();
    double[][] given =
        column.names().stream()
            .flatMap(
                name ->
                    IntStream.range(0, names.size())
                        .filter(i -> names.get(i).equals(name))
                        .mapToObj(points::column))
            .toArray(double[][]::new);
    return column.lonLat() ? Embedding.cartesian(Points.lonLat(given[0], given[1])) : given;
  }

  private double timeScale(CovarianceParameter p) {
    return parameters.beside(p, TIME_SCALE).stream()
        .mapToDouble(s -> parameters.isFree(s) ? timeScale : s.value())
        .findFirst()
        .orElse(1);
  }

  /** For each range of a factor. Columns that have their own count as equally wide. */
  private List<DistanceScale> measure(CovarianceParameter p) {
    List<FormulaColumn> columns = parameters.factor(p).columns();
    if (parameters.beside(p, RANGE).size() < 2) {
      double[][] axes = axes(p);
      extent(axes, p);
      return List.of(DistanceScale.of(axes));
    }
    List<double[]> standardized = new ArrayList<>();
    List<Double> extents = new ArrayList<>();
    for (CovarianceParameter range : parameters.beside(p, RANGE)) {
      double[][] axes = axes(columns.get(range.index()));
      extents.add(extent(axes, range));
      Stream.of(axes).forEach(axis -> standardized.add(scaled(axis, 1 / extents.getLast())));
    }
    DistanceScale joint = DistanceScale.of(standardized.toArray(double[][]::new));
    return extents.stream().map(joint::times).toList();
  }

  private static double extent(double[][] axes, CovarianceParameter p) {
    double extent = Vectors.diagonal(axes);
    if (extent == 0) {
      throw BadInputException.of(
          "all observations are at one place, so there is no " + p.name() + " to fit");
    }
    return extent;
  }

  private static double[] scaled(double[] values, double factor) {
    return Arrays.stream(values).map(value -> (value - values[0]) * factor).toArray();
  }

  private double labelVariance(double[] leftover, CovarianceParameter p) {
    CovarianceFactor factor = parameters.factor(p);
    List<String> labels = points.labels(factor.columns().getFirst().names().getFirst());
    double own =
        IntStream.range(0, leftover.length)
            .filter(i -> labels.get(i).equals(factor.labels().get(p.index())))
            .mapToDouble(i -> leftover[i] * leftover[i])
            .average()
            .orElse(0);
    return own > ROUNDING * ROUNDING * variance ? own : variance;
  }

  private static double leftoverVariance(Trend trend) {
    double[] values = trend.sample().values();
    if (Vectors.spread(values) == 0) {
      throw BadInputException.of(
          "the response is constant: every observation is "
              + values[0]
              + ", so there is no variation to fit");
    }
    double variance = Vectors.dot(trend.leftover(), trend.leftover()) / values.length;
    if (!Double.isFinite(variance)) {
      throw BadInputException.of("the values are too large to square. Rescale them");
    }
    double size = Arrays.stream(values).map(Math::abs).max().orElseThrow();
    if (Math.sqrt(variance) <= ROUNDING * size) {
      throw BadInputException.of(
          "the trend explains the response exactly, so there is no variation to fit."
              + " Is the response among the covariates?");
    }
    return variance;
  }

  private static double balancingTimeScale(Points points) {
    double duration = points.hasTime() ? Vectors.spread(points.times()) : 0;
    double width = Vectors.diagonal(Embedding.cartesian(points));
    if (duration == 0 || width == 0) {
      throw BadInputException.of(
          "a time scale can be estimated only from observations at several times and places");
    }
    return width / duration;
  }
}
