package dev.tilechol.inputs.matrix;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.radial.Entrywise;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One term of a {@link FormulaCorrelation}.
 *
 * @param share its part of the variance
 */
public record ProductTerm(double share, List<RadialFactor> factors, @Nullable LabelTable table) {
  /** The entries of a strip, two of which stay in the first-level cache. */
  private static final int STRIP = 1536;

  /** Adds it to a block, as {@link Correlation#fillPadded} describes that. */
  void addTo(Matrix x, Matrix y, Matrix sum, Workspace work) {
    long mark = work.mark();
    int rows = sum.stride();
    Matrix[] down = new Matrix[factors.size()];
    Matrix[] across = new Matrix[factors.size()];
    for (int f = 0; f < down.length; f++) {
      down[f] = factors.get(f).coordinates(x, rows, work);
      across[f] = factors.get(f).coordinates(y, y.rows(), work);
    }
    Matrix byLabel = table == null ? null : table.columns(x, rows, work);
    int width = Math.max(1, STRIP / 4 / rows) * 4;
    Matrix products = work.padded(rows, width);
    Matrix factor = work.padded(rows, width);
    for (int first = 0; first < y.rows(); first += width) {
      int count = Math.min(width, y.rows() - first);
      Matrix product = products.columnRange(0, count);
      if (down.length == 0) {
        Arrays.fill(product.data(), product.index(0, 0), product.index(0, count), 1);
      }
      for (int f = 0; f < down.length; f++) {
        Matrix into = f == 0 ? product : factor.columnRange(0, count);
        factors.get(f).shape().fillPadded(down[f], across[f].rowRange(first, count), into, work);
        if (f > 0) {
          Entrywise.multiply(1, into, product);
        }
      }
      for (int j = 0; table != null && byLabel != null && j < count; j++) {
        int label = LabelTable.label(y.get(first + j, table.axis()));
        Entrywise.multiplyColumn(1, byLabel, label, product, j);
      }
      Entrywise.add(share, product, sum.columnRange(first, count));
    }
    work.release(mark);
  }

  double at(double[][] points, int i, int j) {
    double product = share;
    for (RadialFactor factor : factors) {
      product *= factor.at(points, i, j);
    }
    if (table != null) {
      double[] labels = points[table.axis()];
      product *= table.values()[LabelTable.label(labels[i])][LabelTable.label(labels[j])];
    }
    return product;
  }
}
