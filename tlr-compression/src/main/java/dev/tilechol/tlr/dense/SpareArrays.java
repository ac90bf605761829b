package dev.tilechol.tlr.dense;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Makes matrices on the arrays of others that have been given back. Fresh memory costs page faults
 * and collections, several times the copy that fills it. Spares are held weakly, so they never
 * count as memory in use. Safe for many threads.
 */
public final class SpareArrays implements Matrix.Maker {
  /** Lengths are rounded up to this many leading bits, which wastes at most an eighth. */
  private static final int LENGTH_BITS = 4;

  /** A spare up to this many times as long as needed still serves, as it is there anyway. */
  private static final int GREATEST_EXCESS = 2;

  private final NavigableMap<Integer, Deque<WeakReference<double[]>>> byLength = new TreeMap<>();

  @Override
  public Matrix make(int rows, int columns) {
    int stride = Matrix.strideFor(rows);
    long needed = Matrix.ALIGNED_START + (long) stride * columns;
    long step = Math.max(1, Long.highestOneBit(needed) >> (LENGTH_BITS - 1));
    double[] data = take(Math.toIntExact(Math.ceilDiv(needed, step) * step));
    return new Matrix(data, Matrix.ALIGNED_START, rows, columns, stride);
  }

  private double[] take(int length) {
    synchronized (this) {
      int longest = (int) Math.min(Integer.MAX_VALUE, (long) GREATEST_EXCESS * length);
      for (Deque<WeakReference<double[]>> spares :
          byLength.subMap(length, true, longest, true).values()) {
        while (!spares.isEmpty()) {
          double[] spare = spares.pop().get();
          if (spare != null) {
            return spare;
          }
        }
      }
    }
    return new double[length];
  }

  /** Takes back a matrix from {@link #make}. No view of it may be used again. */
  public synchronized void giveBack(Matrix matrix) {
    double[] data = matrix.data();
    if (data.length > Matrix.ALIGNED_START) {
      // A use after this ends in a breakdown, not in a number that is quietly wrong.
      data[Matrix.ALIGNED_START] = Double.NaN;
    }
    byLength.computeIfAbsent(data.length, _ -> new ArrayDeque<>()).push(new WeakReference<>(data));
  }
}
