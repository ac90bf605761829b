package dev.tilechol.tlr.radial;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.simd.OctaveTable;
import dev.tilechol.tlr.simd.Simd;
import java.util.function.DoubleUnaryOperator;

/** A function of distance, applied in place to n squared distances. Safe for many threads. */
@FunctionalInterface
public interface Radial {
  void apply(int n, double[] squaredDistances, int at);

  /**
   * Sets into(i, j) to the function of the distance between row i of x and row j of y, which have a
   * column for each axis. The result must be a padded block, and x one whose padding is finite.
   */
  default void evaluate(Matrix x, Matrix y, Matrix into) {
    int rows = into.stride();
    // A strip stays in the first-level cache through all its passes.
    int width = Math.max(1, 512 / Math.max(1, rows)) * 4;
    for (int j = 0; j < into.columns(); j += width) {
      int count = Math.min(width, into.columns() - j);
      int at = into.index(0, j);
      for (int axis = 0; axis < x.columns(); axis++) {
        Simd.BLOCKS.squaredDifferences(
            rows,
            count,
            axis > 0,
            x.data(),
            x.index(0, axis),
            y.data(),
            y.index(j, axis),
            into.data(),
            at);
      }
      apply(rows * count, into.data(), at);
    }
  }

  /** exp(-x). */
  static Radial exponential() {
    return Simd.RADIAL::exponential;
  }

  /** exp(-x² / 2). */
  static Radial gaussian() {
    return Simd.RADIAL::gaussian;
  }

  /** A function that falls from 1 to 0 and is analytic away from 0, through a table made now. */
  static Radial tabulated(DoubleUnaryOperator function) {
    var table = new OctaveTable(function);
    return (n, values, at) -> Simd.RADIAL.tabulated(n, table, values, at);
  }

  /** Any function, called for each value. */
  static Radial pointwise(DoubleUnaryOperator function) {
    return (n, values, at) -> {
      for (int i = at; i < at + n; i++) {
        values[i] = function.applyAsDouble(Math.sqrt(values[i]));
      }
    };
  }

  /** (1 - x)⁴ (4 x + 1) up to 1, then 0. */
  static Radial wendland() {
    return Simd.RADIAL::wendland;
  }

  /** 1 - 1.5 x + 0.5 x³ up to 1, then 0. */
  static Radial spherical() {
    return Simd.RADIAL::spherical;
  }
}
