package dev.tilechol.solver.nested;

import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.solver.api.Estimate;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.factorization.Heap;
import dev.tilechol.solver.factorization.SolverContext;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.solver.tree.KdTree;
import dev.tilechol.tlr.block.BlockCholesky;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Predicts the work and the memory of a nested factorization. The structure gives the neighbours of
 * each tile; the sizes of the skeletons come from the canonical correlations of a few sampled
 * tiles.
 */
final class NestedCost {
  /**
   * How much larger a skeleton is than the plain covariances suggest, for what elimination adds.
   */
  private static final double FILL = 1.35;

  private static final int SAMPLED_TILES = 3;
  private static final int LEAST_SAMPLE = 96;
  private static final int MOST_SAMPLE = 768;

  /** The points, the plan, the probes, and the bases of the product. */
  private static final long BYTES_PER_ROW = 900;

  /** More than any factor takes for a row and a pair of neighbours. */
  private static final double GENEROUS_BYTES = 150;

  /** An estimate is rough, so a problem is refused only if it would not fit even at this share. */
  private static final double BENEFIT_OF_DOUBT = 0.7;

  /** A block of eight vectors is one array. */
  private static final int MOST_ROWS = 268_000_000;

  private static final int PILOT_ROWS = 8192;

  private final Ranks ranks;
  private final NestedPlan plan;
  private final long available;

  /** The flops, the factor's bytes, and the most bytes that the wavefront holds. */
  record Size(double flops, double factorBytes, double frontBytes) {}

  NestedCost(Ranks ranks, NestedPlan plan) {
    this.ranks = ranks;
    this.plan = plan;
    available = Heap.leastOf(ranks);
  }

  /** Collective. */
  Optional<LimitException> refusal(double threshold) {
    if (plan.tree().size() > MOST_ROWS) {
      return Optional.of(
          new LimitException(
              LimitException.Resource.INPUT_SIZE,
              plan.tree().size(),
              MOST_ROWS,
              "the nested factorization takes at most "
                  + MOST_ROWS
                  + " rows, not "
                  + plan.tree().size()
                  + "."));
    }
    double neighbours = plan.levels().stream().mapToDouble(TreeLevel::meanNear).max().orElseThrow();
    double generous = GENEROUS_BYTES * neighbours * neighbours * plan.tree().size();
    if (needed(new Size(0, generous, 0)) <= available) {
      return Optional.empty();
    }
    long needed = needed(size(threshold));
    return BENEFIT_OF_DOUBT * (double) needed <= (double) available
        ? Optional.empty()
        : Optional.of(shortage(needed));
  }

  /** Stops a run that outgrows the heap, before the collector starts to thrash. */
  void watch(long liveBytes) {
    if (!Heap.holds(liveBytes)) {
      throw Heap.exhausted();
    }
  }

  /** The time comes from factoring the first few thousand points twice; collective. */
  Estimate estimate(SolverContext context, double threshold) {
    Size size = size(threshold);
    double seconds = NestedPilot.seconds(context, plan, PILOT_ROWS, threshold, size.flops);
    return new Estimate(
        FactorizationKind.NESTED,
        threshold,
        plan.tree().leafSize(),
        (long) size.factorBytes,
        needed(size),
        available,
        seconds);
  }

  private LimitException shortage(long needed) {
    return Heap.shortage(
        "factoring " + plan.tree().size() + " rows needs about", needed, available);
  }

  private long needed(Size size) {
    double share = (double) ranks.localCount() / ranks.count();
    double vectors =
        (double) plan.tree().size()
            * (BYTES_PER_ROW * (1 + share) / 2 + 128.0 * (ranks.localCount() - 1));
    double front = size.frontBytes * share * Math.sqrt(ranks.count());
    return (long)
        ((Heap.BASE_BYTES + share * size.factorBytes + Math.max(vectors, front + vectors / 4))
            / Heap.USABLE_SHARE);
  }

  /** The same on every process; collective. */
  Size size(double threshold) {
    int count = plan.levels().size();
    Matrix sampled =
        ranks.shared(
            SAMPLED_TILES,
            count,
            SAMPLED_TILES * count,
            (step, all, work) -> {
              TreeLevel level = plan.level(step / SAMPLED_TILES);
              int t = (int) ((step * 0.618034 % 1) * level.tiles());
              all.set(
                  step % SAMPLED_TILES, step / SAMPLED_TILES, skeleton(level, t, threshold, work));
            });
    double flops = 0;
    double factorBytes = 0;
    double frontBytes = 0;
    double m = (double) plan.tree().size() / plan.level(0).tiles();
    boolean floats = plan.errors().expectsFloats(threshold);
    for (int l = 0; l < count; l++) {
      TreeLevel level = plan.level(l);
      int column = l;
      double k =
          Math.min(
              m,
              FILL
                  * IntStream.range(0, SAMPLED_TILES)
                      .mapToDouble(i -> sampled.get(i, column))
                      .average()
                      .orElseThrow());
      double r = m - k;
      double mean = (m + k) / 2;
      double near = level.meanNear();
      double linked = level.meanLinked();
      flops +=
          level.tiles()
              * (near * near * r * (0.7 * m * mean + k * k)
                  + (linked - near) * m * mean * (m + mean)
                  + 2 * near * r * m * mean
                  + 8 * m * m * m);
      factorBytes += level.tiles() * r * (m + near * mean) * (floats ? Float.BYTES : Double.BYTES);
      double live =
          Math.min(
              level.tiles(),
              5 * Math.pow(level.tiles(), 1 - Math.log(3) / Math.log(Math.max(3, near))));
      frontBytes += live * Double.BYTES * m * (m * (l == 0 ? 1 : linked / 3) + r * near);

      m = 2 * k;
    }

    return new Size(flops, factorBytes, frontBytes);
  }

  /** The skeleton of some of a tile's points, with more of them for as long as it takes most. */
  private int skeleton(TreeLevel level, int t, double threshold, Workspace work) {
    TreeCovariance covariance = plan.covariance();
    KdTree tree = plan.tree();
    int node = level.node(t);
    for (int wanted = LEAST_SAMPLE; ; wanted *= 2) {
      int count = Math.min(wanted, tree.size(node));
      int[] positions =
          IntStream.range(0, count)
              .map(i -> tree.start(node) + (int) ((long) i * tree.size(node) / count))
              .toArray();
      Matrix points = covariance.points(positions, work);
      Matrix diagonal = covariance.between(points, points, work);
      for (int i = 0; i < count; i++) {
        diagonal.set(i, i, 1 + 1e-13 + covariance.noise(positions[i]) * count / tree.size(node));
      }
      var outer = new OuterCorrelations(BlockCholesky.of(diagonal, work), threshold, work);
      var sample =
          new FarSample(covariance, node, level.near(t), NestedBody.OPENING, 1, 1e-6 * threshold);
      for (double fineness = 0.8;
          sample.size() > 2 * MOST_SAMPLE && fineness > 0.01;
          fineness *= 0.8) {
        sample =
            new FarSample(
                covariance, node, level.near(t), NestedBody.OPENING, fineness, 1e-6 * threshold);
      }
      outer.add(points, sample, covariance);
      int size = outer.skeleton().skeleton().length;
      if (size < 0.6 * wanted || count < wanted || wanted >= MOST_SAMPLE) {
        return size;
      }
    }
  }
}
