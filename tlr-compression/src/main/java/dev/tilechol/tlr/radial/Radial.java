package dev.tilechol.tlr.radial;

import dev.tilechol.tlr.simd.OctaveTable;
import dev.tilechol.tlr.simd.Simd;
import java.util.function.DoubleUnaryOperator;

/** A function of distance, applied in place to n squared distances. Safe for many threads. */
@FunctionalInterface
public interface Radial {
  void apply(int n, double[] squaredDistances, int at);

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
}
