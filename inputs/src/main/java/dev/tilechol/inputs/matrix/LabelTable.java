package dev.tilechol.inputs.matrix;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;

/**
 * A factor that is looked up by the labels of two points.
 *
 * @param axis the {@linkplain FormulaCorrelation#CARRIED carried} one that holds a label's index
 * @param values symmetric, and at most 1 in size
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier that is neither compared nor changed.
public record LabelTable(int axis, double[][] values) {

  /** For each label, a column of its values with the points in a block's first rows. */
  Matrix columns(Matrix points, int rows, Workspace work) {
    Matrix columns = work.padded(rows, values.length);
    int at = points.index(0, axis);
    for (int label = 0; label < values.length; label++) {
      for (int i = 0, target = columns.index(0, label); i < rows; i++) {
        columns.data()[target + i] = values[label][label(points.data()[at + i])];
      }
    }
    return columns;
  }

  static int label(double coordinate) {
    return (int) (coordinate * (1 / FormulaCorrelation.CARRIED));
  }
}
