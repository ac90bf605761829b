package dev.tilechol.solver.factorization;

/** A 64-bit digest that tells data apart, unless someone sets out to make two alike. */
public final class Fingerprint {
  private long state = 1;

  public Fingerprint add(long value) {
    state = (state ^ value) * 0x9e3779b97f4a7c15L;
    state ^= state >>> 29;
    return this;
  }

  public Fingerprint addDouble(double value) {
    // Adding 0 turns -0 into 0.
    return add(Double.doubleToLongBits(value + 0.0));
  }

  public Fingerprint addColumns(double[][] columns) {
    for (double[] column : columns) {
      add(column.length);
      for (double value : column) {
        addDouble(value);
      }
    }
    return this;
  }

  public Fingerprint addText(String text) {
    text.chars().forEach(this::add);
    return add(text.length());
  }

  public long value() {
    return state;
  }
}
