package dev.tilechol.solver.nested;

import dev.tilechol.inputs.matrix.PointCovariance;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.solver.tree.KdTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** All that follows from the points alone, before any arithmetic. Every process has the same. */
final class NestedPlan {
  /** Leaves have more than half as many points. */
  static final int LEAF_SIZE = 48;

  /** A rough field in a plane has skeletons of 25 or more, so it gains little from small leaves. */
  private static final int ROUGH_LEAF_SIZE = 80;

  private final TreeCovariance covariance;
  private final int[][][] near;
  private final List<TreeLevel> levels;
  private final TileOwners owners;
  private final NestedErrors errors;
  private final List<TileOwners.Audiences> audiences = new ArrayList<>();

  NestedPlan(TreeCovariance covariance, int[][][] near, int ranks) {
    this.covariance = covariance;
    this.near = near;
    levels = TreeLevel.of(near);
    errors = NestedErrors.of(covariance);
    owners = TileOwners.of(levels, ranks);
    levels.forEach(level -> audiences.add(owners.audiences(level.depth(), this::readers)));
  }

  /** Orders the points; collective. Empty if too many tiles lie near each other. */
  static Optional<NestedPlan> of(Ranks ranks, PointCovariance points, int leafSize) {
    KdTree tree = ranks.once(work -> new KdTree(points.axes(), leafSize, work));
    return NearBoxes.of(tree)
        .map(near -> new NestedPlan(TreeCovariance.of(points, tree), near, ranks.count()));
  }

  static int leafSize(PointCovariance points) {
    return points.correlation().smoothness() <= 0.5 && points.axes().length > 1
        ? ROUGH_LEAF_SIZE
        : LEAF_SIZE;
  }

  TreeCovariance covariance() {
    return covariance;
  }

  NestedErrors errors() {
    return errors;
  }

  KdTree tree() {
    return covariance.tree();
  }

  /** For each depth and box, the near boxes. */
  int[][][] near() {
    return near;
  }

  List<TreeLevel> levels() {
    return levels;
  }

  TreeLevel level(int l) {
    return levels.get(l);
  }

  /** The level of a node. */
  int levelOf(int node) {
    return tree().depth() - KdTree.depthOf(node);
  }

  TileOwners owners() {
    return owners;
  }

  /** The ranks that need what a sweep does to each tile of a level. */
  TileOwners.Audiences audiences(int l) {
    return audiences.get(l);
  }

  /** The nodes near one. */
  IntStream nearNodes(int node) {
    int first = Integer.highestOneBit(node);
    return Arrays.stream(near[KdTree.depthOf(node)][node - first]).map(t -> first + t);
  }

  /** A tile's values are read by its near tiles, its parent, and the tiles near its children. */
  private IntStream readers(int node) {
    IntStream readers = IntStream.concat(nearNodes(node), IntStream.of(Math.max(1, node / 2)));
    return tree().isLeaf(node)
        ? readers
        : IntStream.concat(readers, IntStream.concat(nearNodes(2 * node), nearNodes(2 * node + 1)));
  }
}
