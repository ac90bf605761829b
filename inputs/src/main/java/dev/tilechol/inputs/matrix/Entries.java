package dev.tilechol.inputs.matrix;

import dev.tilechol.tlr.dense.Matrix;

/** The entries of a symmetric matrix with no geometry, in both triangles. Safe for many threads. */
public interface Entries {
  int size();

  double get(int row, int column);

  /** Fills {@code into} with the entries from (firstRow, firstColumn) on. */
  default void fill(int firstRow, int firstColumn, Matrix into) {
    for (int j = 0; j < into.columns(); j++) {
      for (int i = 0; i < into.rows(); i++) {
        into.set(i, j, get(firstRow + i, firstColumn + j));
      }
    }
  }

  /** True only if the block is known, cheaply, to hold nothing but zeros. */
  default boolean isZero(int firstRow, int firstColumn, int rows, int columns) {
    return false;
  }
}
