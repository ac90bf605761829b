package dev.tilechol.inputs.covariance;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.CovarianceFactor;
import dev.tilechol.inputs.api.FactorKind;
import dev.tilechol.inputs.api.FormulaColumn;
import dev.tilechol.inputs.api.ParameterKind;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.covariance.Coordinate.OnCircle;
import dev.tilechol.inputs.covariance.Coordinate.OnGlobe;
import dev.tilechol.inputs.covariance.Coordinate.Plain;
import dev.tilechol.inputs.covariance.Coordinate.Source;
import dev.tilechol.inputs.covariance.Coordinate.Turned;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** An axis along which a factor measures distances: a coordinate × {@code unit} / {@code range}. */
record FactorAxis(Coordinate coordinate, double unit, double range) {

  /** The axes of a factor, whose columns the reference must have. */
  static List<FactorAxis> of(CovarianceFactor factor, MeasuredPoints reference) {
    if (factor.kind().readsLabels()) {
      return List.of(new FactorAxis(Coordinate.Label.of(factor, reference), 1, 1));
    }
    if (factor.kind().isKernel()) {
      return ofKernel(factor, reference);
    }
    List<Coordinate> times = coordinates(factor.columns().getFirst(), reference);
    if (times.size() > 1) {
      throw BadInputException.inParameter("covariance", "needs one column of numbers in " + factor);
    }
    double period = factor.values(ParameterKind.PERIOD).getFirst();
    double scale = factor.values(ParameterKind.SCALE).getFirst();
    return List.of(
        new FactorAxis(new OnCircle((Plain) times.getFirst(), period, false), 1, scale),
        new FactorAxis(new OnCircle((Plain) times.getFirst(), period, true), 1, scale));
  }

  /** The ranges in one unit of the coordinate. */
  double rate() {
    return unit / range;
  }

  double[] at(MeasuredPoints points) {
    return coordinate.at(points, unit, range);
  }

  private static List<FactorAxis> ofKernel(CovarianceFactor factor, MeasuredPoints reference) {
    List<Double> ranges = factor.values(ParameterKind.RANGE);
    List<FactorAxis> axes = new ArrayList<>();
    boolean named = !factor.columns().isEmpty();
    for (int c = 0; c < Math.max(1, factor.columns().size()); c++) {
      double range = ranges.get(ranges.size() == 1 ? 0 : c);
      (named ? coordinates(factor.columns().get(c), reference) : ownCoordinates(reference))
          .forEach(coordinate -> axes.add(new FactorAxis(coordinate, 1, range)));
    }
    double ratio = factor.valueOr(ParameterKind.ANISOTROPY_RATIO, 1);
    if (ratio != 1) {
      if (axes.size() != 2) {
        throw BadInputException.inParameter(
            "anisotropy",
            "needs points in a plane, but these have " + Embedding.describe(reference.points()));
      }
      var x = (Plain) axes.get(0).coordinate;
      var y = (Plain) axes.get(1).coordinate;
      double angle = factor.valueOr(ParameterKind.ANISOTROPY_ANGLE, 0);
      for (int axis = 0; axis < 2; axis++) {
        var turned = new Turned(x, y, ratio, angle, axis == 0);
        axes.set(axis, new FactorAxis(turned, 1, ranges.getFirst()));
      }
    }
    if (!named && reference.points().hasTime()) {
      Plain time = Plain.of(new Source(reference.points().dimensions(), ""), reference);
      axes.add(
          new FactorAxis(time, factor.valueOr(ParameterKind.TIME_SCALE, 1), ranges.getFirst()));
    }
    boolean compact = factor.kind() == FactorKind.WENDLAND || factor.kind() == FactorKind.SPHERICAL;
    if (compact && axes.size() > 3) {
      throw BadInputException.inParameter(
          "kernel",
          factor.kind().key()
              + " is valid in at most three dimensions, but these points span "
              + axes.size()
              + ". Use matern");
    }
    return axes;
  }

  private static List<Coordinate> ownCoordinates(MeasuredPoints reference) {
    List<Source> sources =
        IntStream.range(0, reference.points().dimensions())
            .mapToObj(axis -> new Source(axis, ""))
            .toList();
    return coordinates(sources, reference.points().isLonLat(), reference);
  }

  private static List<Coordinate> coordinates(FormulaColumn column, MeasuredPoints reference) {
    List<Source> sources =
        column.names().stream()
            .flatMap(name -> sources(name, reference.points()).stream())
            .toList();
    if (column.lonLat() && sources.size() != 2) {
      throw BadInputException.inParameter(
          "covariance", "needs a longitude and a latitude in " + column);
    }
    return coordinates(sources, column.lonLat(), reference);
  }

  private static List<Coordinate> coordinates(
      List<Source> sources, boolean lonLat, MeasuredPoints reference) {
    return IntStream.range(0, lonLat ? 3 : sources.size())
        .<Coordinate>mapToObj(
            axis ->
                lonLat
                    ? OnGlobe.of(sources.get(0), sources.get(1), axis, reference)
                    : Plain.of(sources.get(axis), reference))
        .toList();
  }

  private static List<Source> sources(String name, Points reference) {
    List<String> names = reference.columnNames();
    int own = reference.dimensions() + (reference.hasTime() ? 1 : 0);
    List<Source> found =
        IntStream.range(0, names.size())
            .filter(index -> names.get(index).equals(name))
            .mapToObj(index -> index < own ? new Source(index, "") : new Source(-1, name))
            .toList();
    if (found.isEmpty()) {
      throw BadInputException.inParameter(
          "covariance",
          "needs a column of numbers \""
              + name
              + "\", but there are only "
              + String.join(", ", names));
    }
    return found;
  }
}
