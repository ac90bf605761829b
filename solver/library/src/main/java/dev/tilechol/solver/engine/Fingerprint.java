package dev.tilechol.solver.engine;

import java.util.function.DoubleUnaryOperator;

/** A 64-bit digest that tells data apart, unless someone sets out to make two alike. */
final class Fingerprint {
  private long state = 1;

  Fingerprint add(long value) {
    state = (state ^ value) * 0x9e3779b97f4a7c15L;
    state ^= state >>> 29;
    return this;
  }

  Fingerprint addDouble(double value) {
    // Adding 0 turns -0 into 0.
    return add(Double.doubleToLongBits(value + 0.0));
  }

  Fingerprint addColumns(double[][] columns) {
    for (double[] column : columns) {
      add(column.length);
      for (double value : column) {
        addDouble(value);
      }
    }
    return this;
  }

  /** Adds a function of distance, without the last bits, in which machines may differ. */
  Fingerprint addSamples(DoubleUnaryOperator function) {
    for (double x = 0x1p-10; x < 100; x *= 1.5) {
      add((Double.doubleToLongBits(function.applyAsDouble(x)) + (1 << 19)) >> 20);
    }
    return this;
  }

  Fingerprint addText(String text) {
    text.chars().forEach(this::add);
    return add(text.length());
  }

  long value() {
    return state;
  }
}
