package dev.tilechol.tlr.dense;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One worker's scratch space, count of operations and way to share large ones. Scratch matrices
 * come from a stack: take a {@link #mark}, and {@link #release} it when they are done with.
 */
public final class Workspace {
  private static final int CHUNK_DOUBLES = 1 << 20;

  private final List<double[]> chunks = new ArrayList<>();
  private int chunk;
  private int used = Matrix.ALIGNED_START;
  private long flops;
  private @Nullable Splitter splitter;

  /** Where {@link dev.tilechol.tlr.simd.Kernels#dots} leaves its lanes. */
  final double[] laneSums = new double[16 * 8];

  /** Scratch space with whatever entries it last held. */
  public Matrix matrix(int rows, int columns) {
    return take(rows, columns, Matrix.strideFor(rows));
  }

  public Matrix zeros(int rows, int columns) {
    return matrix(rows, columns).clear();
  }

  /** Scratch space for a block whose padded columns follow each other without a gap. */
  public Matrix padded(int rows, int columns) {
    return take(rows, columns, Matrix.paddedRows(rows));
  }

  /** Scratch space whose columns lie {@code stride} apart. */
  public Matrix take(int rows, int columns, int stride) {
    int length = Math.toIntExact(Math.ceilDiv((long) stride * columns, 8) * 8);
    while (chunk < chunks.size() && length > chunks.get(chunk).length - used) {
      if (used == Matrix.ALIGNED_START) {
        chunks.remove(chunk);
      } else {
        chunk++;
        used = Matrix.ALIGNED_START;
      }
    }
    if (chunk == chunks.size()) {
      // Small problems touch little memory; large ones soon reach full chunks.
      int usual = CHUNK_DOUBLES >> Math.max(0, 4 - 2 * chunk);
      chunks.add(new double[Matrix.ALIGNED_START + Math.max(usual, length)]);
    }
    Matrix result = new Matrix(chunks.get(chunk), used, rows, columns, stride);
    used += length;
    return result;
  }

  public long mark() {
    return (long) chunk << 32 | used;
  }

  /** Takes back all scratch space given out since the mark. */
  public void release(long mark) {
    chunk = (int) (mark >> 32);
    used = (int) mark;
  }

  /** Takes back all scratch space, and shares later operations through {@code next}, if any. */
  public void reset(@Nullable Splitter next) {
    release(Matrix.ALIGNED_START);
    splitter = next;
  }

  public void addFlops(long count) {
    flops += count;
  }

  /** Returns the floating-point operations counted since the last call. */
  public long takeFlops() {
    long count = flops;
    flops = 0;
    return count;
  }

  /**
   * Covers 0 to {@code length} with ranges that start at multiples of {@code grain}. How many there
   * are depends on the workers at hand, so the result must have the same bits for any such ranges.
   *
   * @param cost about how many flops the whole takes
   */
  public void forRanges(int length, int grain, long cost, Range range) {
    int grains = Math.ceilDiv(length, grain);
    int parts = splitter == null || grains <= 1 ? 1 : splitter.partsFor(cost, grains);
    if (parts <= 1) {
      range.run(0, length, this);
      return;
    }
    forParts(
        parts,
        cost,
        (index, work) -> {
          int first = (int) ((long) grains * index / parts) * grain;
          int end = (int) Math.min(length, (long) grains * (index + 1) / parts * grain);
          range.run(first, end - first, work);
        });
  }

  /**
   * Runs independent parts. The scratch space that a part takes ends with it.
   *
   * @param cost about how many flops all parts take together
   */
  public void forParts(int parts, long cost, Splitter.Part part) {
    Splitter.Part scoped =
        (index, work) -> {
          long mark = work.mark();
          part.run(index, work);
          work.release(mark);
        };
    Splitter outer = splitter;
    if (outer == null || parts <= 1) {
      for (int index = 0; index < parts; index++) {
        scoped.run(index, this);
      }
      return;
    }
    splitter = null;
    try {
      outer.run(parts, cost, scoped);
    } finally {
      splitter = outer;
    }
  }

  /** Work on a range of indices, with the workspace of whoever runs it. */
  @FunctionalInterface
  public interface Range {
    void run(int first, int count, Workspace work);
  }
}
