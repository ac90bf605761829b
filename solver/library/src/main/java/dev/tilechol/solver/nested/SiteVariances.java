package dev.tilechol.solver.nested;

import dev.tilechol.solver.ranks.Rank;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Workspace;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * ‖L⁻¹ c‖² for the correlations c of sites with the data. Neighbouring sites go through the forward
 * sweep together, as passive rows that visit only the tiles where they have a share.
 */
final class SiteVariances {
  /** The sites that go together. */
  private static final int GROUP = 32;

  /** The tasks among which a rank's groups are dealt. */
  private static final int TASKS = 1024;

  private final NestedFactor factor;
  private final KdTree sites;
  private final double negligible;
  private final Matrix squares;
  private final Map<Workspace, PassiveRows> byWorker = new ConcurrentHashMap<>();
  private final Set<Integer> missing = ConcurrentHashMap.newKeySet();

  private SiteVariances(NestedFactor factor, KdTree sites, double negligible) {
    this.factor = factor;
    this.sites = sites;
    this.negligible = negligible;
    squares = Matrix.padded(1, sites.size());
  }

  /** In the sites' own order. A tile whose share is below {@code negligible} is skipped. */
  static double[] of(
      Ranks ranks, List<NestedFactor> factors, double[][] siteAxes, double negligible) {
    KdTree sites = ranks.once(work -> new KdTree(siteAxes, GROUP, work));
    Matrix squares =
        ranks
            .each(
                rank ->
                    new SiteVariances(factors.get(rank.localIndex()), sites, negligible).on(rank))
            .getFirst();
    double[] result = new double[sites.size()];
    for (int p = 0; p < result.length; p++) {
      result[sites.inputRows()[p]] = squares.get(0, p);
    }
    return result;
  }

  /**
   * A group goes to the owner of the nearest leaf, and again if it lacked another rank's columns.
   */
  private Matrix on(Rank rank) throws InterruptedException {
    KdTree tree = factor.plan().tree();
    int[] own =
        IntStream.range(1 << sites.depth(), 2 << sites.depth())
            .filter(
                group ->
                    sites.size(group) > 0
                        && factor.owns(tree.nearestLeaf(sites, sites.start(group))))
            .toArray();
    int[] left = own;
    do {
      missing.clear();
      left = tryGroups(rank, left);
    } while (factor.fetch(rank, missing.stream().mapToInt(node -> node).toArray()));
    factor.dropBeyondBorder();
    rank.run(
        List.of(
            factor
                .plan()
                .owners()
                .allGather(squares, () -> Arrays.stream(own).mapToObj(sites::positions))));
    return squares;
  }

  /** Returns the groups that could not be finished. */
  private int[] tryGroups(Rank rank, int[] groups) throws InterruptedException {
    boolean[] done = new boolean[groups.length];
    int tasks = Math.min(TASKS, 1 << sites.depth());
    rank.forEach(
        tasks,
        (task, work) -> {
          PassiveRows rows =
              byWorker.computeIfAbsent(
                  work, _ -> new PassiveRows(factor, negligible, missing::add, work));
          int end = (int) ((long) groups.length * (task + 1) / tasks);
          for (int i = (int) ((long) groups.length * task / tasks); i < end; i++) {
            done[i] =
                rows.sweep(
                    sites,
                    groups[i],
                    squares.columnRange(sites.start(groups[i]), sites.size(groups[i])));
          }
        });
    return IntStream.range(0, groups.length).filter(i -> !done[i]).map(i -> groups[i]).toArray();
  }
}
