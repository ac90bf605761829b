package dev.tilechol.solver.nested;

import dev.tilechol.tlr.block.ArrayPool;
import dev.tilechol.tlr.dense.Matrix;
import java.nio.ByteBuffer;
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
  private int used;
  private boolean reusable;

  /** Leaves room for {@code doubles} more in further blocks. */
  TileValue(ArrayPool pool, int[] positions, int dimensions, int doubles) {
    this.pool = pool;
    this.positions = positions;
    int m = positions.length;
    data = pool.take(Matrix.paddedLength(Matrix.paddedRows(m) * (m + dimensions) + doubles));
    points = next(m, dimensions);
    whitener = next(m, m);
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

  /** The bytes of the positions, the dimensions and the blocks. */
  final long contentBytes() {
    return ArrayBytes.size(positions) + Integer.BYTES + (long) Double.BYTES * used;
  }

  final void writeContent(ByteBuffer out) {
    ArrayBytes.put(out, positions);
    out.putInt(points.columns()).asDoubleBuffer().put(data, points.index(0, 0), used);
    out.position(out.position() + Double.BYTES * used);
  }

  /** Fills all blocks, from what follows the positions and the dimensions. */
  final void readBlocks(ByteBuffer in) {
    in.asDoubleBuffer().get(data, points.index(0, 0), used);
    in.position(in.position() + Double.BYTES * used);
  }
}
