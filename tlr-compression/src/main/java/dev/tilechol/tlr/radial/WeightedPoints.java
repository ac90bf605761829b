package dev.tilechol.tlr.radial;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.simd.Simd;
import java.util.Arrays;

/** Points, one array for each axis, with a weight for each. Takes the arrays as they are. */
public final class WeightedPoints {
  private final double[][] axes;
  private final double[] weights;

  public WeightedPoints(double[][] axes, double[] weights) {
    this.axes = axes;
    this.weights = weights;
  }

  public int dimensions() {
    return axes.length;
  }

  /** Copies points into the rows of a block. The last of them fills any rows that are left. */
  public Matrix copy(int first, int count, Matrix into) {
    for (int axis = 0; axis < axes.length; axis++) {
      int at = into.index(0, axis);
      System.arraycopy(axes[axis], first, into.data(), at, count);
      Arrays.fill(into.data(), at + count, at + into.rows(), axes[axis][first + count - 1]);
    }
    return into;
  }

  /**
   * Multiplies each entry of a block by the weights of its two points, as {@link #evaluate} does.
   */
  public void weigh(int first, WeightedPoints others, int otherFirst, Matrix block) {
    for (int j = 0; j < block.columns(); j++) {
      double other = others.weights[otherFirst + j];
      Simd.RADIAL.weigh(block.rows(), weights, first, other, block.data(), block.index(0, j));
    }
  }

  /**
   * Sets into(i, j) = w(p) w(q) f(|p - q|), for p the point {@code first + i} of these and q the
   * point {@code otherFirst + j} of the others. Distances come from differences, which do not
   * cancel as expanded squares would.
   */
  public void evaluate(Radial f, int first, WeightedPoints others, int otherFirst, Matrix into) {
    int n = into.rows();
    double[] values = into.data();
    for (int j = 0; j < into.columns(); j++) {
      int at = into.index(0, j);
      Arrays.fill(values, at, at + n, 0);
      for (int axis = 0; axis < axes.length; axis++) {
        Simd.RADIAL.addSquaredDifferences(
            n, axes[axis], first, others.axes[axis][otherFirst + j], values, at);
      }
      f.apply(n, values, at);
      Simd.RADIAL.weigh(n, weights, first, others.weights[otherFirst + j], values, at);
    }
  }
}
