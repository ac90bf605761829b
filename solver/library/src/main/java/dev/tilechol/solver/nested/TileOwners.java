package dev.tilechol.solver.nested;

import dev.tilechol.solver.ranks.Superstep;
import dev.tilechol.solver.tree.KdTree;
import dev.tilechol.tlr.block.Blocks;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The process rank of each box of a tree. A rank has a run of leaves, and so whole subtrees. A box
 * above them goes to the owner of its middle leaf, which spreads the top.
 */
final class TileOwners {
  private final int ranks;
  private final int depth;
  private final int[] ofLeaf;

  /** Gives each rank about the same share of the leaves' work. */
  TileOwners(double[] work, int ranks) {
    this.ranks = ranks;
    depth = KdTree.depthOf(work.length);
    ofLeaf = new int[work.length];
    double total = Arrays.stream(work).sum();
    double before = 0;
    for (int leaf = 0; leaf < work.length; leaf++) {
      ofLeaf[leaf] = Math.min(ranks - 1, (int) (ranks * (before + work[leaf] / 2) / total));
      before += work[leaf];
    }
  }

  /** Balances the factorization: each leaf bears its part of the work of all its ancestors. */
  static TileOwners of(List<TreeLevel> levels, int ranks) {
    double[] work = new double[levels.getFirst().tiles()];
    for (int l = 0; l < levels.size(); l++) {
      for (int leaf = 0; leaf < work.length; leaf++) {
        work[leaf] += levels.get(l).work(leaf >> l) / (1 << l);
      }
    }
    return new TileOwners(work, ranks);
  }

  static TileOwners even(KdTree tree, int ranks) {
    double[] work = new double[1 << tree.depth()];
    Arrays.fill(work, 1);
    return new TileOwners(work, ranks);
  }

  int ranks() {
    return ranks;
  }

  int of(int node) {
    int height = depth - KdTree.depthOf(node);
    return ofLeaf[((2 * node + 1) << height >> 1) - ofLeaf.length];
  }

  /** The nodes of one depth that a rank owns. */
  int[] nodes(int nodeDepth, int processRank) {
    return IntStream.range(1 << nodeDepth, 2 << nodeDepth)
        .filter(node -> of(node) == processRank)
        .toArray();
  }

  /** Who needs the results of one depth's nodes. */
  Audiences audiences(int nodeDepth, IntFunction<IntStream> readingNodes) {
    int[][] byBox = new int[ranks == 1 ? 0 : 1 << nodeDepth][];
    Arrays.setAll(
        byBox, t -> readingNodes.apply((1 << nodeDepth) + t).map(this::of).distinct().toArray());
    BitSet[] reached = new BitSet[ranks];
    Arrays.setAll(reached, _ -> new BitSet());
    for (int t = 0; t < byBox.length; t++) {
      int from = of((1 << nodeDepth) + t);
      Arrays.stream(byBox[t]).filter(to -> to != from).forEach(reached[from]::set);
    }
    return new Audiences(
        byBox, Arrays.stream(reached).map(set -> set.stream().toArray()).toArray(int[][]::new));
  }

  /** The ranks that read each box's results, and those that each rank therefore sends to. */
  @SuppressWarnings("ArrayRecordComponent") // A carrier that is neither compared nor changed.
  record Audiences(int[][] byBox, int[][] destinations) {
    private static final int[] NOBODY = {};

    int[] of(int node) {
      return byBox.length == 0 ? NOBODY : byBox[node - byBox.length];
    }
  }

  /** The superstep that gives all ranks the columns of x that each has at its own positions. */
  Superstep allGather(Matrix x, Supplier<Stream<int[]>> ownPositions) {
    int[] everyone = IntStream.range(0, ranks).toArray();
    return new Superstep(
        Superstep.toAll(ranks),
        (outbox, work) -> {
          if (ranks > 1) {
            ownPositions
                .get()
                .forEach(positions -> outbox.send(everyone, () -> columns(x, positions, work)));
          }
        },
        columnsInto(x));
  }

  /** A message with some columns of x. */
  static byte[] columns(Matrix x, int[] positions, Workspace work) {
    long mark = work.mark();
    byte[] message = ArrayBytes.message(0, positions, Blocks.columns(x, positions, work));
    work.release(mark);
    return message;
  }

  /** Takes the messages of {@link #columns}. */
  static Consumer<byte[]> columnsInto(Matrix x) {
    return ArrayBytes.receiver((_, positions, values) -> Blocks.setColumns(values, positions, x));
  }
}
