package dev.tilechol.solver.vecchia;

import dev.tilechol.inputs.matrix.PointCovariance;
import dev.tilechol.solver.ranks.ParallelLoop;
import dev.tilechol.solver.tree.KdTree;
import dev.tilechol.tlr.dense.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Parts the rows into blocks, each with the earlier rows that it is conditioned on.
 *
 * <p>The order goes from coarse to fine, so that the blocks span all distances. A level is a k-d
 * tree, of which every fourth point belongs to the coarser levels. The rest of each leaf is a
 * block.
 */
public final class ConditioningSets {
  private static final int LEAF_SIZE = 48;
  private static final int NEIGHBOURS = 40;
  private static final int THINNING = 4;

  /** The neighbours are sought in so many leaves. */
  private static final int NEAR_LEAVES = 16;

  /** A term that does not fall with distance shows only among distant points, so they join too. */
  private static final int DISTANT = 16;

  private final int distant;
  private final List<Block> blocks = new ArrayList<>();

  /** Its own rows come last, after the {@code given} ones that they are conditioned on. */
  @SuppressWarnings("ArrayRecordComponent") // A carrier that is neither compared nor changed.
  record Block(int[] rows, int given) {}

  /** With the distances that a covariance gives its points. */
  public ConditioningSets(PointCovariance covariance, Workspace work) {
    distant = covariance.correlation().isLocal() ? 0 : DISTANT;
    double[][] axes = covariance.axes();
    int[] rows = IntStream.range(0, axes[0].length).toArray();
    while (rows.length > LEAF_SIZE + NEIGHBOURS) {
      rows = addLevel(axes, rows, work);
    }
    blocks.add(new Block(rows, 0));
  }

  List<Block> blocks() {
    return blocks;
  }

  /** Returns the rows that are left to the coarser levels. */
  private int[] addLevel(double[][] axes, int[] rows, Workspace work) {
    double[][] level = new double[axes.length][];
    Arrays.setAll(level, axis -> Arrays.stream(rows).mapToDouble(row -> axes[axis][row]).toArray());
    var tree = new KdTree(level, LEAF_SIZE, work);
    IntUnaryOperator toRow = position -> rows[tree.inputRows()[position]];
    Block[] found = new Block[1 << tree.depth()];
    ParallelLoop.run(
        found.length,
        200_000,
        work,
        (t, _) -> {
          int leaf = found.length + t;
          int[] own = IntStream.of(tree.positions(leaf)).filter(p -> !isCoarse(p)).toArray();
          IntStream near = nearest(tree, own, earlier(tree, leaf));
          int[] given = IntStream.concat(near, distant(tree, leaf)).distinct().toArray();
          IntStream all = IntStream.concat(IntStream.of(given), IntStream.of(own));
          found[t] = new Block(all.map(toRow).toArray(), given.length);
        });
    Collections.addAll(blocks, found);
    return IntStream.range(0, rows.length).filter(ConditioningSets::isCoarse).map(toRow).toArray();
  }

  private static boolean isCoarse(int position) {
    return position % THINNING == 0;
  }

  /** The positions around a leaf that come before its block. */
  private static int[] earlier(KdTree tree, int leaf) {
    return IntStream.concat(IntStream.of(leaf), IntStream.of(tree.nearestLeaves(leaf, NEAR_LEAVES)))
        .distinct()
        .flatMap(other -> IntStream.of(tree.positions(other)))
        .filter(p -> isCoarse(p) || p < tree.start(leaf))
        .toArray();
  }

  /** Coarse positions at all distances: the siblings of a leaf's ancestors give them in turn. */
  private IntStream distant(KdTree tree, int leaf) {
    var random = new SplittableRandom(leaf);
    return IntStream.range(0, distant)
        .map(i -> (leaf >> (tree.depth() - 1 - i % tree.depth())) ^ 1)
        .map(box -> random.nextInt(tree.start(box), tree.end(box)) / THINNING * THINNING);
  }

  /** The candidates that lie nearest to any of a block's own points. */
  private static IntStream nearest(KdTree tree, int[] own, int[] candidates) {
    long[] keys = new long[candidates.length];
    for (int c = 0; c < keys.length; c++) {
      double least = Double.POSITIVE_INFINITY;
      for (int p : own) {
        double square = tree.squaredDistance(p, tree, candidates[c]);
        least = square < least ? square : least;
      }
      // The leading bits of a positive double sort as it does.
      keys[c] = Double.doubleToLongBits(least) >> 32 << 32 | c;
    }
    return LongStream.of(keys).sorted().limit(NEIGHBOURS).mapToInt(key -> candidates[(int) key]);
  }
}
