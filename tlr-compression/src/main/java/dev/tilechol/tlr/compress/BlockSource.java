package dev.tilechol.tlr.compress;

import dev.tilechol.tlr.dense.Matrix;
import java.util.List;
import java.util.Optional;

/** A block of a matrix that is evaluated on demand. Safe for many threads. */
public interface BlockSource {
  /** An entry takes about as long as this many flops of a product. */
  long ENTRY_FLOPS = 50;

  int rows();

  int columns();

  /** Fills {@code into} with the entries from (firstRow, firstColumn) on. */
  void fill(int firstRow, int firstColumn, Matrix into);

  /** The transposed block, whose columns are this one's rows. */
  BlockSource transposed();

  /** An upper bound of the Frobenius norm; infinite where none is known. */
  default double normBound() {
    return Double.POSITIVE_INFINITY;
  }

  /**
   * Present only where geometry shows that the block is smooth, and that no large entry can hide
   * from these rows and columns. Only then may the block be approximated without being formed.
   */
  default Optional<Landmarks> landmarks() {
    return Optional.empty();
  }

  /** The four parts of the block, where some part of it may be negligible or smooth. */
  default Optional<Quadrants> quadrants() {
    return Optional.empty();
  }

  /** Rows and columns that spread over a block's points. */
  record Landmarks(List<Integer> rows, List<Integer> columns) {}

  /** A block cut in two both ways; a block on the diagonal is cut alike both ways. */
  record Quadrants(
      BlockSource topLeft, BlockSource topRight, BlockSource bottomLeft, BlockSource bottomRight) {}
}
