package dev.tilechol.solver.flat.driver;

import dev.tilechol.tlr.compress.BlockSource;
import dev.tilechol.tlr.dense.Matrix;

/**
 * Every so many rows and columns of a block, scaled to keep its norm. In k-d order they spread over
 * both clusters, so the rank is nearly the whole block's unless that is high, and never much more.
 */
record StridedBlock(BlockSource whole, int stride) implements BlockSource {
  @Override
  public int rows() {
    return Math.ceilDiv(whole.rows(), stride);
  }

  @Override
  public int columns() {
    return Math.ceilDiv(whole.columns(), stride);
  }

  @Override
  public void fill(int firstRow, int firstColumn, Matrix into) {
    Matrix column = Matrix.zeros(whole.rows(), 1);
    for (int j = 0; j < into.columns(); j++) {
      whole.fill(0, (firstColumn + j) * stride, column);
      for (int i = 0; i < into.rows(); i++) {
        into.set(i, j, stride * column.get((firstRow + i) * stride, 0));
      }
    }
  }

  @Override
  public BlockSource transposed() {
    return new StridedBlock(whole.transposed(), stride);
  }
}
