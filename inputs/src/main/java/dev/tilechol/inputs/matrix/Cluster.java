package dev.tilechol.inputs.matrix;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Consecutive ordered points, a tile or a part of one, with their bounding box. */
final class Cluster {
  /** Below this many points, cross approximation of a half saves nothing. */
  private static final int SPLIT_FROM = 192;

  private static final int FARTHEST_POINTS = 8;
  private static final int EVEN_POINTS = 4;

  private final double[][] axes;
  private final int first;
  private final int size;
  private final double[] low;
  private final double[] high;
  private final List<Cluster> halves;

  /** Made on first use. Threads that race make equal, immutable values. */
  private volatile @Nullable Landmarks landmarks;

  /** Indices within the cluster, such that every point lies within the radius of one of them. */
  record Landmarks(List<Integer> indices, double radius) {}

  Cluster(double[][] axes, int first, int size) {
    this.axes = axes;
    this.first = first;
    this.size = size;
    low = new double[axes.length];
    high = new double[axes.length];
    for (int axis = 0; axis < axes.length; axis++) {
      low[axis] = axes[axis][first];
      high[axis] = low[axis];
      for (int i = first; i < first + size; i++) {
        low[axis] = Math.min(low[axis], axes[axis][i]);
        high[axis] = Math.max(high[axis], axes[axis][i]);
      }
    }
    int half = KdOrder.firstHalf(size);
    halves =
        size < SPLIT_FROM
            ? List.of()
            : List.of(new Cluster(axes, first, half), new Cluster(axes, first + half, size - half));
  }

  int first() {
    return first;
  }

  int size() {
    return size;
  }

  /** The two halves, or none for a small cluster. */
  List<Cluster> halves() {
    return halves;
  }

  double diameter() {
    double sum = 0;
    for (int axis = 0; axis < low.length; axis++) {
      sum += (high[axis] - low[axis]) * (high[axis] - low[axis]);
    }
    return Math.sqrt(sum);
  }

  /** The distance between the two boxes. */
  double gap(Cluster other) {
    double sum = 0;
    for (int axis = 0; axis < low.length; axis++) {
      double apart =
          Math.max(0, Math.max(low[axis] - other.high[axis], other.low[axis] - high[axis]));
      sum += apart * apart;
    }
    return Math.sqrt(sum);
  }

  Landmarks landmarks() {
    Landmarks known = landmarks;
    if (known == null) {
      known = chooseLandmarks();
      landmarks = known;
    }
    return known;
  }

  /**
   * A few points evenly through the order, which follow the density, then each time the point
   * farthest from those chosen, which finds corners and outliers.
   */
  private Landmarks chooseLandmarks() {
    List<Integer> indices = new ArrayList<>();
    double[] squares = new double[size];
    Arrays.fill(squares, Double.POSITIVE_INFINITY);
    int farthest = 0;
    for (int chosen = 0; chosen < EVEN_POINTS + FARTHEST_POINTS; chosen++) {
      int next = chosen < EVEN_POINTS ? (int) ((chosen + 0.4) * size / EVEN_POINTS) : farthest;
      indices.add(next);
      double greatest = -1;
      for (int i = 0; i < size; i++) {
        double square = 0;
        for (double[] x : axes) {
          double difference = x[first + i] - x[first + next];
          square += difference * difference;
        }
        squares[i] = square < squares[i] ? square : squares[i];
        if (squares[i] > greatest) {
          greatest = squares[i];
          farthest = i;
        }
      }
    }
    return new Landmarks(List.copyOf(indices), Math.sqrt(squares[farthest]));
  }
}
