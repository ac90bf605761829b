package dev.tilechol.inputs.matrix;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.radial.WeightedPoints;
import java.util.function.IntToDoubleFunction;

/**
 * All that a factorization knows of a covariance: it fills blocks of correlations, and bounds them.
 * Distances are in ranges. Safe for many threads.
 */
public interface Correlation {
  /**
   * Sets into(i, j) to the correlation of row point {@code firstRow + i} with column point {@code
   * firstColumn + j}, times their weights.
   */
  void fill(
      WeightedPoints rows, int firstRow, WeightedPoints columns, int firstColumn, Matrix into);

  /**
   * Sets into(i, j) to the correlation of row i of x with row j of y, which have a column for each
   * axis. Both x and the result are padded blocks, and x's padding holds points too.
   */
  void fillPadded(Matrix x, Matrix y, Matrix into, Workspace work);

  /** The greatest correlation of points this far apart or farther; infinite if it is unknown. */
  double bound(double gap);

  /**
   * The gap between two clusters, in diameters of the smaller, from which their block is smooth
   * enough to be known from samples; infinite if it never is.
   */
  double separation();

  /** The same for clusters with this gap, across which some terms of a sum may have died away. */
  default double separation(double gap) {
    return separation();
  }

  /**
   * How far from every sampled point another may lie, and yet hide no entry that matters, in
   * clusters with this gap.
   */
  double samplingRadius(double gap);

  /** The standard deviation of the field at a point, as a share of that which scales the matrix. */
  default double deviation(IntToDoubleFunction coordinates) {
    return 1;
  }

  /** That of the Matérn function which behaves alike at short distances; NaN if it is unknown. */
  double smoothness();

  /** Whether theory says that its matrices have no negative eigenvalue. */
  boolean isSemidefinite();

  /** Text from which a built-in correlation can be made again. Saved files hold it. */
  String name();

  /** Numbers that tell it from other correlations on any machine. Saved files depend on them. */
  long[] signature();

  /** Whether all its terms fall as one kernel does, between the points of any two labels. */
  default boolean isLocal() {
    return true;
  }

  /** Whether it may have a kink away from distance 0, as where a compact kernel ends. */
  default boolean hasEdge() {
    return !Double.isFinite(separation());
  }

  /** Whether it is smooth everywhere but at distance 0, so that near points screen far ones. */
  default boolean isRough() {
    return separation() > 0 && Double.isFinite(separation());
  }
}
