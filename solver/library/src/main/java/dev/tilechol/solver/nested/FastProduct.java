package dev.tilechol.solver.nested;

import dev.tilechol.solver.ranks.ParallelLoop;
import dev.tilechol.solver.ranks.Rank;
import dev.tilechol.solver.ranks.Superstep;
import dev.tilechol.solver.tree.KdTree;
import dev.tilechol.tlr.block.BlockProducts;
import dev.tilechol.tlr.block.Blocks;
import dev.tilechol.tlr.block.RowInterpolation;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Products with the true matrix in linear time, as an H² matrix. Each box has a few points whose
 * far correlations interpolate those of all. Only the weights are kept; correlations are evaluated
 * anew.
 */
final class FastProduct {
  private static final int LEAF_SIZE = 256;

  /** That of the far samples. */
  private static final double OPENING = 0.17;

  private final TreeCovariance covariance;
  private final KdTree tree;
  private final int[][][] near;
  private final int depth;

  private final TileOwners owners;

  /** By node: this rank's own, and the positions of those that it reads. */
  private final Expansion[] expansions;

  private final int[][] skeletons;

  /** By depth: who reads a box's skeleton, and who its field. */
  private final List<TileOwners.Audiences> upwards = new ArrayList<>();

  private final List<TileOwners.Audiences> downwards = new ArrayList<>();

  /** The candidates are a leaf's points, or the children's skeletons one after the other. */
  @SuppressWarnings("ArrayRecordComponent") // A carrier that is neither compared nor changed.
  private record Expansion(int[] skeleton, int[] redundant, Matrix weights) {}

  private FastProduct(TreeCovariance covariance, int[][][] near, TileOwners owners) {
    this.covariance = covariance;

    this.owners = owners;
    tree = covariance.tree();
    depth = Math.min(tree.depth(), KdTree.depthFor(tree.size(), LEAF_SIZE));
    // Samples miss an edge, so there the product is the plain one.
    this.near =
        covariance.correlation().hasEdge()
            ? NearBoxes.correlated(tree, covariance.correlation(), depth)
            : near;
    expansions = new Expansion[2 << depth];
    skeletons = new int[2 << depth][];
    for (int d = 0; d <= depth; d++) {
      upwards.add(
          owners.audiences(
              d, node -> IntStream.concat(farSiblings(node), IntStream.of(Math.max(1, node / 2)))));
      downwards.add(
          owners.audiences(
              d,
              node ->
                  node < 1 << depth ? IntStream.of(2 * node, 2 * node + 1) : IntStream.empty()));
    }
  }

  /** One rank's part, for an error of about this Frobenius norm; collective. */
  static FastProduct of(
      TreeCovariance covariance,
      int[][][] near,
      TileOwners owners,
      double tolerance,
      double fineness,
      Rank rank)
      throws InterruptedException {
    var product = new FastProduct(covariance, near, owners);
    List<Superstep> steps = new ArrayList<>();
    for (int d = product.depth; d >= 0; d--) {
      double each = tolerance / Math.sqrt((2.0 * Math.max(1, product.depth)) * (1 << d));
      TileOwners.Audiences readers = product.upwards.get(d);
      NodeStep step =
          (node, outbox, work) -> {
            product.expand(node, each, fineness, work);
            outbox.send(
                readers.of(node),
                () -> ArrayBytes.message(node, product.skeletons[node], Matrix.padded(1, 0)));
          };
      steps.add(
          product.superstep(
              d, rank, readers, step, (node, positions, _) -> product.skeletons[node] = positions));
    }
    rank.run(steps);
    return product;
  }

  private void expand(int node, double tolerance, double fineness, Workspace work) {
    int[] candidates =
        node >= 1 << depth
            ? tree.positions(node)
            : FactorColumn.join(skeletons[2 * node], skeletons[2 * node + 1]);
    int[] excluded = near[KdTree.depthOf(node)][node - Integer.highestOneBit(node)];
    double scale = Math.sqrt((double) tree.size(node) / Math.max(1, candidates.length));
    var sample =
        new FarSample(
            covariance,
            node,
            excluded,
            OPENING,
            fineness,
            tolerance / 30 / Math.sqrt(tree.size(node)));
    Matrix far =
        covariance.between(
            covariance.points(candidates, work), covariance.points(sample.positions(), work), work);
    for (int j = 0; j < sample.size(); j++) {
      Blocks.scale(far, j, Math.sqrt(sample.weight(j)));
    }
    double rounding = 0x1p-51 * Math.sqrt(Blocks.squaredNorm(far));
    var split = RowInterpolation.of(far, Math.max(tolerance / scale, rounding), work);

    Matrix weights = Matrix.padded(split.redundant().length, split.skeleton().length);
    expansions[node] =
        new Expansion(split.skeleton(), split.redundant(), Blocks.copy(split.weights(), weights));
    skeletons[node] = FactorColumn.pick(candidates, split.skeleton());
  }

  /** A x, for vectors that are the rows of a padded block; collective. */
  Matrix times(Matrix x, Rank rank) throws InterruptedException {
    Matrix[] charges = new Matrix[expansions.length];
    Matrix[] fields = new Matrix[expansions.length];
    Matrix y = Matrix.padded(x.rows(), x.columns());
    List<Superstep> steps = new ArrayList<>();
    for (int d = depth; d >= 0; d--) {
      TileOwners.Audiences readers = upwards.get(d);
      NodeStep step =
          (node, outbox, work) -> {
            charges[node] = gatherUp(node, x, charges, work);
            outbox.send(
                readers.of(node), () -> ArrayBytes.message(node, new int[0], charges[node]));
          };
      steps.add(superstep(d, rank, readers, step, (node, _, values) -> charges[node] = values));
    }
    for (int d = 0; d <= depth; d++) {
      TileOwners.Audiences readers = downwards.get(d);
      NodeStep step =
          (node, outbox, work) -> {
            fields[node] = spreadDown(node, x, charges, fields, y, work);
            outbox.send(readers.of(node), () -> ArrayBytes.message(node, new int[0], fields[node]));
          };
      steps.add(superstep(d, rank, readers, step, (node, _, values) -> fields[node] = values));
    }
    steps.add(
        owners.allGather(
            y, () -> Arrays.stream(owners.nodes(depth, rank.index())).mapToObj(tree::positions)));
    rank.run(steps);
    return y;
  }

  /** The charges on a box's skeleton that, seen from afar, stand for all of its own. */
  private Matrix gatherUp(int node, Matrix x, Matrix[] charges, Workspace work) {
    Expansion expansion = expansions[node];
    Matrix all;
    if (node >= 1 << depth) {
      all = x.columnRange(tree.start(node), tree.size(node));
    } else {
      int first = charges[2 * node].columns();
      all = work.padded(x.rows(), first + charges[2 * node + 1].columns());
      Blocks.copy(charges[2 * node], all);
      Blocks.copy(charges[2 * node + 1], all.columnRange(first, all.columns() - first));
    }
    Matrix own =
        Blocks.copy(
            Blocks.columns(all, expansion.skeleton, work),
            Matrix.padded(x.rows(), expansion.skeleton.length));
    BlockProducts.add(Blocks.columns(all, expansion.redundant, work), expansion.weights, own, work);
    return own;
  }

  /** The field at a box's candidates: that of its far siblings, and what its parent hands down. */
  private Matrix spreadDown(
      int node, Matrix x, Matrix[] charges, Matrix[] fields, Matrix y, Workspace work) {
    Expansion expansion = expansions[node];
    Matrix points = covariance.points(skeletons[node], work);
    Matrix sum = Blocks.zeros(points.rows(), x.rows(), work);
    farSiblings(node)
        .forEach(other -> covariance.addField(points, skeletons[other], charges[other], sum, work));
    Matrix field = Blocks.transposed(sum, work);
    if (node > 1) {
      Matrix parent = fields[node / 2];
      Matrix own =
          parent.columnRange(node % 2 * (parent.columns() - field.columns()), field.columns());
      Blocks.addColumns(own, Blocks.all(field.columns()), field);
    }
    boolean leaf = node >= 1 << depth;
    Matrix all =
        leaf
            ? y.columnRange(tree.start(node), tree.size(node))
            : Matrix.padded(x.rows(), expansion.skeleton.length + expansion.redundant.length);
    Blocks.setColumns(field, expansion.skeleton, all);
    Blocks.setColumns(
        BlockProducts.outer(field, expansion.weights, work), expansion.redundant, all);
    if (leaf) {
      addNearField(node, near[depth][node - (1 << depth)], x, all, work);
    }
    return all;
  }

  private void addNearField(int node, int[] nearby, Matrix x, Matrix y, Workspace work) {
    int[] positions = tree.positions(node);
    Matrix points = covariance.points(positions, work);
    Matrix sum = Blocks.zeros(points.rows(), x.rows(), work);
    for (int s : nearby) {
      int other = (1 << depth) + s;
      covariance.addField(
          points,
          tree.positions(other),
          x.columnRange(tree.start(other), tree.size(other)),
          sum,
          work);
    }
    for (int i = 0; i < positions.length; i++) {
      for (int c = 0; c < x.rows(); c++) {
        y.data()[y.index(c, i)] +=
            sum.data()[sum.index(i, c)]
                + covariance.noise(positions[i]) * x.data()[x.index(c, positions[i])];
      }
    }
  }

  /** The boxes that are not near one, although their parents are near its parent. */
  private IntStream farSiblings(int node) {
    int d = KdTree.depthOf(node);
    int t = node - (1 << d);
    int[] parents = d == 0 ? new int[0] : near[d - 1][t / 2];
    return IntStream.range(0, 2 * parents.length)
        .map(i -> 2 * parents[i / 2] + i % 2)
        .filter(s -> Arrays.binarySearch(near[d][t], s) < 0)
        .map(s -> (1 << d) + s);
  }

  private Superstep superstep(
      int d,
      Rank rank,
      TileOwners.Audiences readers,
      NodeStep step,
      ArrayBytes.BlockReceiver receiver) {
    int[] nodes = owners.nodes(d, rank.index());
    return new Superstep(
        readers.destinations(),
        (outbox, work) ->
            ParallelLoop.run(
                nodes.length, 10_000_000, work, (i, own) -> step.run(nodes[i], outbox, own)),
        ArrayBytes.receiver(receiver));
  }

  @FunctionalInterface
  private interface NodeStep {
    void run(int node, Superstep.Outbox outbox, Workspace work);
  }
}
