package dev.tilechol.inputs.matrix;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A function of the distance along some of the points' axes.
 *
 * @param scales what each of those axes is multiplied by, to be in this factor's ranges
 * @param isGroup whether its one axis holds the indices of labels
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier that is neither compared nor changed.
public record RadialFactor(RadialCorrelation shape, int[] axes, double[] scales, boolean isGroup) {

  /**
   * Its own coordinates of the points in a block's first rows, which may reach into the padding.
   */
  Matrix coordinates(Matrix points, int rows, Workspace work) {
    Matrix own = work.padded(rows, axes.length);
    double[] from = points.data();
    double[] to = own.data();
    for (int k = 0; k < axes.length; k++) {
      int source = points.index(0, axes[k]);
      int target = own.index(0, k);
      double scale = scales[k];
      for (int i = 0; i < rows; i++) {
        to[target + i] = scale * from[source + i];
      }
    }
    return own;
  }

  double at(double[][] points, int i, int j) {
    double square = 0;
    for (int k = 0; k < axes.length; k++) {
      double difference = scales[k] * points[axes[k]][i] - scales[k] * points[axes[k]][j];
      square += difference * difference;
    }
    return shape.atSquare(square);
  }

  /** How many of the first so many axes it reads. */
  int countAmong(int first) {
    return (int) Arrays.stream(axes).filter(axis -> axis < first).count();
  }

  /** The fewest ranges that a unit along one of the first so many axes is. */
  double leastScaleAmong(int first) {
    return IntStream.range(0, axes.length)
        .filter(k -> axes[k] < first)
        .mapToDouble(k -> scales[k])
        .min()
        .orElse(0);
  }

  double greatestScale() {
    return Arrays.stream(scales).max().orElseThrow();
  }
}
