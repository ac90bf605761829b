package dev.tilechol.inputs.covariance;

import dev.tilechol.inputs.api.Points;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Points, with what was worked out from them that no parameter changes. A fit embeds the same
 * points hundreds of times, and would otherwise sort them and take their sines each time. Safe for
 * many threads.
 */
public final class MeasuredPoints {
  private final Points points;
  private final Map<Coordinate, double[]> values = new ConcurrentHashMap<>();
  private final Map<Coordinate, Double> medians = new ConcurrentHashMap<>();
  private final Map<String, List<String>> sortedLabels = new ConcurrentHashMap<>();

  public MeasuredPoints(Points points) {
    this.points = points;
  }

  Points points() {
    return points;
  }

  /** A coordinate's values, computed once. Do not change them. */
  double[] values(Coordinate coordinate, Function<Points, double[]> computation) {
    return values.computeIfAbsent(coordinate, _ -> computation.apply(points));
  }

  /** The median stays among the points when one of them lies far away. */
  double median(Coordinate coordinate) {
    return medians.computeIfAbsent(
        coordinate, _ -> Arrays.stream(coordinate.at(this)).sorted().toArray()[points.size() / 2]);
  }

  List<String> sortedLabels(String column) {
    return sortedLabels.computeIfAbsent(column, points::sortedLabels);
  }
}
