package dev.tilechol.solver.statistics.fit;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.covariance.Embedding;
import dev.tilechol.inputs.matrix.KdOrder;
import dev.tilechol.solver.statistics.Trend;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The parts of the data on which a fit starts, each four times the last. */
final class Subsamples {
  private static final int GROWTH = 4;
  private static final int SMALLEST = 400;

  /** Data of this size or more have a subsample. */
  static final int LARGE = GROWTH * SMALLEST;

  /** A subsample is made of clusters of so many neighbours, to keep the shortest distances. */
  private static final int CLUSTER = 32;

  private Subsamples() {}

  /** The smallest first. The covariance says which points are neighbours. */
  static List<Trend> of(Trend trend, Covariance guess) {
    Points points = trend.sample().sites().points();
    int[] order = KdOrder.of(new Embedding(guess, points).axes(points), CLUSTER);
    List<Trend> parts = new ArrayList<>();
    for (int stride = GROWTH; order.length / stride >= SMALLEST; stride *= GROWTH) {
      Trend part = trend.on(rows(order, stride));
      // Many categories can leave a subsample too little to fit.
      if (2 * part.size() < part.sample().size()) {
        parts.addFirst(part);
      }
    }
    return parts;
  }

  /** About one row in {@code stride}, as clusters that are spread evenly among the points. */
  private static int[] rows(int[] order, int stride) {
    return IntStream.range(0, order.length)
        .filter(k -> k / CLUSTER % stride == stride / 3)
        .map(k -> order[k])
        .sorted()
        .toArray();
  }
}
