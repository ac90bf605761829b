package dev.tilechol.solver.nested;

import dev.tilechol.tlr.block.CompactBlock;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * What the factor keeps of one elimination. For the values x of the tile's points, y = Rᵀ x is
 * white, and takes the place of the redundant points. Y is its covariance with the near tiles.
 *
 * @param positions the tile's points
 * @param skeleton the rows that are left
 * @param redundant the other rows, in which R is upper triangular
 * @param starts where the columns of each near tile start in Y, and where the last ones end
 * @param entries Rᵀ and then Y
 * @param logDeterminant this column's term
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier that is neither compared nor changed.
record FactorColumn(
    int[] positions,
    int[] skeleton,
    int[] redundant,
    int[] starts,
    CompactBlock entries,
    double logDeterminant) {
  int[] skeletonPositions() {
    return pick(positions, skeleton);
  }

  int[] redundantPositions() {
    return pick(positions, redundant);
  }

  Matrix rTransposed(Workspace work) {
    return entries.columnRange(0, positions.length, work);
  }

  Matrix y(int nearIndex, Workspace work) {
    return entries.columnRange(
        positions.length + starts[nearIndex], starts[nearIndex + 1] - starts[nearIndex], work);
  }

  /** What it takes in a file, and nearly what it takes in memory. */
  long byteSize() {
    return ArrayBytes.size(positions)
        + ArrayBytes.size(skeleton)
        + ArrayBytes.size(redundant)
        + ArrayBytes.size(starts)
        + Double.BYTES
        + 1
        + entries.byteSize();
  }

  void write(ByteBuffer out) {
    Stream.of(positions, skeleton, redundant, starts)
        .forEach(indices -> ArrayBytes.put(out, indices));
    entries.write(
        out.putDouble(logDeterminant).put((byte) (entries instanceof CompactBlock.Floats ? 1 : 0)));
  }

  static FactorColumn read(ByteBuffer in) {
    int[] positions = ArrayBytes.ints(in);
    int[] skeleton = ArrayBytes.ints(in);
    int[] redundant = ArrayBytes.ints(in);
    int[] starts = ArrayBytes.ints(in);
    if (starts.length == 0 || skeleton.length + redundant.length != positions.length) {
      throw new IllegalArgumentException("not a column");
    }
    double logDeterminant = in.getDouble();
    CompactBlock entries =
        CompactBlock.read(
            in, redundant.length, positions.length + starts[starts.length - 1], in.get() == 1);
    return new FactorColumn(positions, skeleton, redundant, starts, entries, logDeterminant);
  }

  static int[] join(int[] first, int[] second) {
    int[] both = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, both, first.length, second.length);
    return both;
  }

  static int[] pick(int[] values, int[] indices) {
    int[] picked = new int[indices.length];
    for (int i = 0; i < picked.length; i++) {
      picked[i] = values[indices[i]];
    }
    return picked;
  }
}
