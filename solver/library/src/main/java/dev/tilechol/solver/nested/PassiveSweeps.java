package dev.tilechol.solver.nested;

import dev.tilechol.solver.ranks.Rank;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.solver.ranks.Superstep;
import dev.tilechol.solver.storage.FileFormat;
import dev.tilechol.solver.tree.KdTree;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.simd.BlockKernels;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Inner products of L⁻¹ c for many vectors c that each belong to one place. Neighbours go through
 * the forward sweep together, as {@link PassiveRows}, on the rank that owns their leaf.
 */
record PassiveSweeps(Ranks ranks, List<NestedFactor> factors, Cutoffs cutoffs) {
  /** More rows make for faster products, but each visits the others' tiles too. */
  private static final int MOST_ROWS = 64;

  /** The tasks among which a rank's groups are dealt. */
  private static final int TASKS = 1024;

  /**
   * What counts as small.
   *
   * @param negligible the part of a row's scale that a tile may lose
   * @param negligibleNear the same for a tile that is near the place
   * @param smallVariance below this a site starts from {@link LeafKriging}
   */
  record Cutoffs(double negligible, double negligibleNear, double smallVariance) {}

  /** ‖L⁻¹ c‖² for the correlations c of each site with the data; collective. */
  double[] squaredNorms(double[][] siteAxes) {
    int count = siteAxes[0].length;
    int rows = Math.clamp(8L * MOST_ROWS * count / tree().size(), BlockKernels.PADDING, MOST_ROWS);
    KdTree sites = ranks.once(work -> new KdTree(siteAxes, rows, work));
    int groups = 1 << sites.depth();
    double[][] byGroup =
        onOwners(
            groups,
            g -> tree().nearestLeaf(sites, sites.start(groups + g)),
            (g, passive) -> passive.ofSites(sites, groups + g));
    double[] squares = new double[count];
    for (int g = 0, p = 0; g < groups; g++) {
      for (double square : byGroup[g]) {
        squares[sites.inputRows()[p++]] = square;
      }
    }
    return squares;
  }

  /** The blocks of (L Lᵀ)⁻¹ for sets of positions, row by row; collective. */
  double[][] inverseBlocks(int[][] sets) {
    int[] order =
        IntStream.range(0, sets.length)
            .mapToLong(s -> (long) sets[s][0] << 32 | s)
            .sorted()
            .mapToInt(key -> (int) key)
            .toArray();
    List<int[][]> groups = new ArrayList<>();
    for (int first = 0, end = 0; first < order.length; first = end) {
      int rows = sets[order[end++]].length;
      while (end < order.length && rows + sets[order[end]].length <= MOST_ROWS) {
        rows += sets[order[end++]].length;
      }
      groups.add(Arrays.stream(order, first, end).mapToObj(s -> sets[s]).toArray(int[][]::new));
    }
    double[][] byGroup =
        onOwners(
            groups.size(),
            g -> tree().leafOf(groups.get(g)[0][0]),
            (g, passive) -> passive.ofUnitVectors(groups.get(g)));
    double[][] blocks = new double[sets.length][];
    for (int g = 0, s = 0; g < byGroup.length; g++) {
      int at = 0;
      for (int[] set : groups.get(g)) {
        blocks[order[s++]] = Arrays.copyOfRange(byGroup[g], at, at + set.length * set.length);
        at += set.length * set.length;
      }
    }
    return blocks;
  }

  private KdTree tree() {
    return factors.getFirst().plan().tree();
  }

  /** Sweeps each group on its leaf's owner, and again if it lacked another rank's columns. */
  private double[][] onOwners(int groups, IntUnaryOperator leaf, GroupSweep sweep) {
    return ranks
        .each(
            rank -> {
              NestedFactor factor = factors.get(rank.localIndex());
              double[][] results = new double[groups][];
              int[] own =
                  IntStream.range(0, groups).filter(g -> factor.owns(leaf.applyAsInt(g))).toArray();
              int[] missing;
              do {
                int[] left = Arrays.stream(own).filter(g -> results[g] == null).toArray();
                missing = tryGroups(rank, left, Math.min(TASKS, groups), sweep, results);
              } while (factor.fetch(rank, missing));
              factor.dropBeyondBorder();
              rank.run(List.of(allGather(own, results)));
              return results;
            })
        .getFirst();
  }

  /** Returns the nodes whose columns the unfinished groups need. */
  private int[] tryGroups(Rank rank, int[] groups, int tasks, GroupSweep sweep, double[][] results)
      throws InterruptedException {
    Map<Workspace, PassiveRows> byWorker = new ConcurrentHashMap<>();
    Set<Integer> missing = ConcurrentHashMap.newKeySet();
    NestedFactor factor = factors.get(rank.localIndex());
    rank.forEach(
        tasks,
        (task, work) -> {
          PassiveRows rows =
              byWorker.computeIfAbsent(
                  work, _ -> new PassiveRows(factor, cutoffs, missing::add, work));
          int end = (int) ((long) groups.length * (task + 1) / tasks);
          for (int i = (int) ((long) groups.length * task / tasks); i < end; i++) {
            int g = groups[i];
            sweep.run(g, rows).ifPresent(result -> results[g] = result);
          }
        });
    return missing.stream().mapToInt(node -> node).toArray();
  }

  private Superstep allGather(int[] own, double[][] results) {
    int[] everyone = IntStream.range(0, ranks.count()).toArray();
    return new Superstep(
        Superstep.toAll(ranks.count()),
        (outbox, _) -> {
          for (int g : own) {
            long size = Integer.BYTES + ArrayBytes.size(results[g]);
            outbox.send(
                everyone,
                () -> FileFormat.encode(size, out -> ArrayBytes.put(out.putInt(g), results[g])));
          }
        },
        bytes -> {
          ByteBuffer in = FileFormat.wrap(bytes);
          results[in.getInt()] = ArrayBytes.doubles(in);
        });
  }

  @FunctionalInterface
  private interface GroupSweep {
    Optional<double[]> run(int group, PassiveRows rows);
  }
}
