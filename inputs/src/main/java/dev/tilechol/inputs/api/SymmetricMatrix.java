package dev.tilechol.inputs.api;

/** A symmetric matrix whose entries are computed on demand, by many threads at once. */
public interface SymmetricMatrix {
  /** The number of rows, which is also the number of columns. */
  int size();

  /** The entry in row {@code i} and column {@code j}, both counted from 0. */
  double get(int i, int j);

  /** The matrix of the given size whose entries the function gives. */
  static SymmetricMatrix of(int size, Entries entries) {
    if (size < 1) {
      throw BadInputException.inParameter("size", "must be at least 1, not " + size);
    }
    return new SymmetricMatrix() {
      @Override
      public int size() {
        return size;
      }

      @Override
      public double get(int i, int j) {
        return entries.get(i, j);
      }
    };
  }

  /** Gives the same entry for (i, j) and (j, i), every time, and from any thread. */
  @FunctionalInterface
  interface Entries {
    /** The entry in row {@code i} and column {@code j}, both counted from 0. */
    double get(int i, int j);
  }
}
