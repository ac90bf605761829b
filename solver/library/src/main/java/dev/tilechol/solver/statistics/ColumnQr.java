package dev.tilechol.solver.statistics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The QR factorization of a few long columns, grown by Gram-Schmidt with a second pass. */
final class ColumnQr {
  private final List<double[]> q = new ArrayList<>();

  /** Column j of R, down to its diagonal. */
  private final List<double[]> r = new ArrayList<>();

  /** Adds a column, which it overwrites. */
  void add(double[] column) {
    double[] parts = Arrays.copyOf(remove(column), size() + 1);
    double norm = Math.sqrt(Vectors.dot(column, column));
    parts[size()] = norm;
    q.add(Vectors.standardized(column, 0, norm));
    r.add(parts);
  }

  /** Takes from the vector its part in the span of the columns, and returns Qᵀ vector. */
  double[] remove(double[] vector) {
    double[] parts = new double[size()];
    for (int pass = 0; pass < 2; pass++) {
      for (int j = 0; j < parts.length; j++) {
        double part = Vectors.dot(q.get(j), vector);
        Vectors.addScaled(-part, q.get(j), vector);
        parts[j] += part;
      }
    }
    return parts;
  }

  int size() {
    return q.size();
  }

  /** The columns of Q. */
  List<double[]> columns() {
    return q;
  }

  /** R⁻¹ b. */
  double[] solve(double[] b) {
    double[] x = b.clone();
    for (int j = x.length - 1; j >= 0; j--) {
      x[j] /= r.get(j)[j];
      for (int i = 0; i < j; i++) {
        x[i] -= r.get(j)[i] * x[j];
      }
    }
    return x;
  }

  /** R⁻ᵀ b. */
  double[] solveTransposed(double[] b) {
    double[] x = b.clone();
    for (int j = 0; j < x.length; j++) {
      double[] column = r.get(j);
      for (int i = 0; i < j; i++) {
        x[j] -= column[i] * x[i];
      }
      x[j] /= column[j];
    }
    return x;
  }

  /** log det RᵀR. */
  double logGramDeterminant() {
    double sum = 0;
    for (double[] column : r) {
      sum += 2 * StrictMath.log(column[column.length - 1]);
    }
    return sum;
  }
}
