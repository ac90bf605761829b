package dev.tilechol.tlr.compress;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.util.ArrayList;
import java.util.List;

/**
 * Adds a block to a sum, and forms no more of it than it must. Each of its parts is negligible,
 * smooth and so approximated, or else formed. Workers can share the parts.
 */
final class BlockParts {
  /** Smooth parts are approximated together until they take this many entries of scratch space. */
  private static final long BATCH_ENTRIES = 1 << 20;

  private final BlockSum sum;
  private final double allowed;
  private final Workspace work;
  private final List<Smooth> smooth = new ArrayList<>();
  private final List<Part> rough = new ArrayList<>();
  private double squaredDropped;
  private double squaredMagnitude;

  private record Part(int firstRow, int firstColumn, BlockSource block) {
    long entries() {
      return (long) block.rows() * block.columns();
    }
  }

  private record Smooth(Part part, BlockSource.Landmarks landmarks) {}

  private BlockParts(BlockSum sum, double allowed, Workspace work) {
    this.sum = sum;
    this.allowed = allowed;
    this.work = work;
  }

  /** Adds a block of the sum's own shape. If it may lose nothing, it is formed whole. */
  static BlockParts add(BlockSource block, BlockSum sum, double allowed, Workspace work) {
    var parts = new BlockParts(sum, allowed, work);
    if (allowed > 0) {
      parts.classify(new Part(0, 0, block));
    } else {
      parts.rough.add(new Part(0, 0, block));
    }
    parts.approximateAll();
    parts.formAll();
    return parts;
  }

  double squaredDropped() {
    return squaredDropped;
  }

  double squaredMagnitude() {
    return squaredMagnitude;
  }

  private double allowedFor(Part part) {
    return allowed * Math.sqrt((double) part.entries() / sum.rows() / sum.columns());
  }

  private void classify(Part part) {
    double bound = part.block.normBound();
    if (bound <= allowedFor(part)) {
      squaredDropped += bound * bound;
      return;
    }
    var landmarks = part.block.landmarks();
    if (landmarks.isPresent()) {
      smooth.add(new Smooth(part, landmarks.get()));
      return;
    }
    var quadrants = part.block.quadrants();
    if (quadrants.isEmpty()) {
      rough.add(part);
      return;
    }
    BlockSource.Quadrants four = quadrants.get();
    int middleRow = part.firstRow + four.topLeft().rows();
    int middleColumn = part.firstColumn + four.topLeft().columns();
    classify(new Part(part.firstRow, part.firstColumn, four.topLeft()));
    classify(new Part(part.firstRow, middleColumn, four.topRight()));
    classify(new Part(middleRow, part.firstColumn, four.bottomLeft()));
    classify(new Part(middleRow, middleColumn, four.bottomRight()));
  }

  private void approximateAll() {
    for (int first = 0; first < smooth.size(); ) {
      long mark = work.mark();
      List<CrossApproximation> crosses = new ArrayList<>();
      long entries = 0;
      while (first + crosses.size() < smooth.size() && entries < BATCH_ENTRIES) {
        crosses.add(new CrossApproximation(smooth.get(first + crosses.size()).part.block, work));
        entries += crosses.getLast().room();
      }
      List<Smooth> batch = smooth.subList(first, first + crosses.size());
      boolean[] converged = approximate(batch, crosses, entries);
      // The results move down the stack in order, so that the unused room is given back.
      work.release(mark);
      for (int i = 0; i < converged.length; i++) {
        if (converged[i]) {
          keep(batch.get(i).part, crosses.get(i));
        } else {
          rough.add(batch.get(i).part);
        }
      }
      first += batch.size();
    }
  }

  private boolean[] approximate(List<Smooth> batch, List<CrossApproximation> crosses, long room) {
    boolean[] converged = new boolean[batch.size()];
    work.forRanges(
        batch.size(),
        1,
        BlockSource.ENTRY_FLOPS * room / 2,
        (first, count, own) -> {
          for (int i = first; i < first + count; i++) {
            Smooth next = batch.get(i);
            converged[i] = crosses.get(i).run(next.landmarks, allowedFor(next.part), own);
          }
        });
    return converged;
  }

  private void keep(Part part, CrossApproximation cross) {
    Matrix x = work.matrix(part.block.rows(), cross.x().columns()).assign(cross.x());
    Matrix y = work.matrix(part.block.columns(), x.columns()).assign(cross.y());
    sum.add(part.firstRow, part.firstColumn, x, y);
    squaredDropped += cross.error() * cross.error();
    squaredMagnitude += cross.norm() * cross.norm();
  }

  private void formAll() {
    if (rough.isEmpty()) {
      return;
    }
    Matrix[] values = new Matrix[rough.size()];
    long entries = 0;
    for (int i = 0; i < values.length; i++) {
      Part part = rough.get(i);
      values[i] = work.matrix(part.block.rows(), part.block.columns());
      sum.add(part.firstRow, part.firstColumn, values[i]);
      entries += part.entries();
    }
    double[] squares = new double[values.length];
    work.forRanges(
        values.length,
        1,
        BlockSource.ENTRY_FLOPS * entries,
        (first, count, own) -> {
          for (int i = first; i < first + count; i++) {
            form(rough.get(i), values[i], own);
            squares[i] = values[i].squaredNorm();
          }
        });
    for (double square : squares) {
      squaredMagnitude += square;
    }
  }

  private static void form(Part part, Matrix values, Workspace work) {
    work.forRanges(
        values.columns(),
        1,
        BlockSource.ENTRY_FLOPS * part.entries(),
        (first, count, _) -> part.block.fill(0, first, values.columnRange(first, count)));
  }
}
