package dev.tilechol.solver.nested;

import dev.tilechol.tlr.block.ArrayPool;
import dev.tilechol.tlr.dense.Matrix;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * What a task hands on: some real points, and blocks that all lie in one array of a pool. The array
 * goes back when the last of its readers is done.
 */
abstract sealed class TileValue permits MergedTile, EliminatedTile {
  /** For values from other ranks, whose arrays are never given back. */
  static final ArrayPool RECEIVED = new ArrayPool(_ -> {});

  private final ArrayPool pool;
  private final double[] data;
  private final AtomicInteger readers = new AtomicInteger();
  private final int[] positions;
  private final Matrix points;
  private final Matrix whitener;
  private final Matrix[] held;
  private int used;
  private boolean reusable;

  /**
   * Leaves room for {@code doubles} more in further blocks.
   *
   * @param widths the sizes of the merged tiles that {@link TreeLevel#held} lists
   */
  TileValue(ArrayPool pool, int[] positions, int dimensions, int[] widths, int doubles) {
    this.pool = pool;
    this.positions = positions;
    int m = positions.length;
    int columns = m + dimensions + Arrays.stream(widths).sum();
    data = pool.take(Matrix.paddedLength(Matrix.paddedRows(m) * columns + doubles));
    points = next(m, dimensions);
    whitener = next(m, m);
    held = new Matrix[widths.length];
    Arrays.setAll(held, i -> next(m, widths[i]));
  }

  final Matrix next(int rows, int columns) {
    Matrix block = Matrix.padded(data, used, rows, columns);
    used += block.stride() * columns;
    return block;
  }

  final int size() {
    return positions.length;
  }

  final int[] positions() {
    return positions;
  }

  /** The coordinates of the positions. */
  final Matrix points() {
    return points;
  }

  /** U, upper triangular, such that Uᵀ x is white for the values x of these points. */
  final Matrix whitener() {
    return whitener;
  }

  /** These points' rows of the block, as the level began, at an index of {@link TreeLevel#held}. */
  final Matrix held(int index) {
    return held[index];
  }

  final int[] widths() {
    return Arrays.stream(held).mapToInt(Matrix::columns).toArray();
  }

  /** Says how many tasks of this rank read it, and whether they are its only readers. */
  final void expect(int count, boolean alone) {
    reusable = alone;
    readers.set(count + 1);
    release();
  }

  /** Keeps its array from serving again. Call it before the value is handed on. */
  final void keep() {
    reusable = false;
  }

  /** Ends one task's reading. A value from another rank expects nobody, and is left as it is. */
  final void release() {
    // Each reader's last read comes before its update, so whoever sees zero may reuse the array.
    if (readers.decrementAndGet() == 0) {
      pool.give(data, reusable);
    }
  }

  /** The bytes of the positions, the dimensions, the widths and the blocks. */
  final long contentBytes() {
    return ArrayBytes.size(positions)
        + Integer.BYTES
        + ArrayBytes.size(widths())
        + (long) Double.BYTES * used;
  }

  final void writeContent(ByteBuffer out) {
    ArrayBytes.put(out, positions);
    ArrayBytes.put(out.putInt(points.columns()), widths());
    out.asDoubleBuffer().put(data, points.index(0, 0), used);
    out.position(out.position() + Double.BYTES * used);
  }

  /** Fills all blocks, from what follows the positions, the dimensions and the widths. */
  final void readBlocks(ByteBuffer in) {
    in.asDoubleBuffer().get(data, points.index(0, 0), used);
    in.position(in.position() + Double.BYTES * used);
  }
}
