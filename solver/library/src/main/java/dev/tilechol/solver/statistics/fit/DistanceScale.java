package dev.tilechol.solver.statistics.fit;

import dev.tilechol.inputs.covariance.Embedding;
import dev.tilechol.inputs.matrix.KdOrder;
import dev.tilechol.solver.factorization.Fingerprint;
import dev.tilechol.solver.statistics.Vectors;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The distances that data can tell of.
 *
 * @param spacing the typical distance from a place to the nearest other
 * @param extent the diagonal of the box around the places
 */
record DistanceScale(double spacing, double extent) {
  private static final int PROBES = 2000;

  /** The nearest place is sought among so many on either side in k-d order. */
  private static final int WINDOW = 128;

  /** That of points at two places or more, given as one array for each axis. */
  static DistanceScale of(double[][] axes) {
    double[][] places = distinct(axes);
    int[] order = KdOrder.of(places, WINDOW / 4);
    int stride = Math.ceilDiv(order.length, PROBES);
    double[] nearest =
        IntStream.iterate(0, k -> k < order.length, k -> k + stride)
            .mapToDouble(k -> nearestDistance(places, order, k))
            .sorted()
            .toArray();
    return new DistanceScale(nearest[nearest.length / 2], Vectors.diagonal(axes));
  }

  /** The distance at a share of the way from the spacing to the extent, on a logarithmic scale. */
  double at(double share) {
    return spacing * StrictMath.pow(extent / spacing, share);
  }

  DistanceScale times(double factor) {
    return new DistanceScale(factor * spacing, factor * extent);
  }

  private static double[][] distinct(double[][] axes) {
    Set<Long> seen = new HashSet<>();
    IntStream.Builder first = IntStream.builder();
    for (int i = 0; i < axes[0].length; i++) {
      var place = new Fingerprint();
      for (double[] axis : axes) {
        place.addDouble(axis[i]);
      }
      if (seen.add(place.value())) {
        first.add(i);
      }
    }
    int[] rows = first.build().toArray();
    return Arrays.stream(axes).map(axis -> Vectors.pick(axis, rows)).toArray(double[][]::new);
  }

  private static double nearestDistance(double[][] places, int[] order, int k) {
    double least = Double.POSITIVE_INFINITY;
    for (int j = Math.max(0, k - WINDOW); j < Math.min(order.length, k + WINDOW); j++) {
      double squared = Embedding.squaredDistance(places, order[j], order[k]);
      least = squared > 0 ? Math.min(least, squared) : least;
    }
    return Math.sqrt(least);
  }
}
