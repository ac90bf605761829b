package dev.tilechol.comm.reduce;

import dev.tilechol.comm.endpoint.Reduction.Route;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;

/**
 * Who sends what to whom in a sum, round by round. Ranks follow it, and {@link RankLateness} times
 * it.
 *
 * <p>A round that adds joins either all single ranks, or two neighbouring blocks of 2^k ranks. So
 * every route builds the same sum, ((0 + 1) + (2 + 3)) + ...
 */
record ReductionSchedule(int size, List<Round> rounds) {
  /** In place of a root: every rank gets the sum. */
  static final int EVERYONE = -1;

  private static final int NOBODY = -1;

  /** The part of the array that a message holds. Each rank has a share of one p-th. */
  enum Part {
    WHOLE,
    RECEIVERS_SHARE,
    SENDERS_SHARE
  }

  /**
   * All ranks send, and then all receive.
   *
   * @param adds whether what arrives is added to the rank's values, or replaces them
   * @param targets for each rank, in rising order, those that it sends to; it skips itself
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and dense rounds share one row.
  record Round(boolean adds, Part part, int[][] targets) {
    boolean sends(int from, int to) {
      return from != to && Arrays.binarySearch(targets[from], to) >= 0;
    }

    /** The index of the first value in a message. */
    int start(int from, int to, int length) {
      return part == Part.WHOLE ? 0 : edge(part == Part.SENDERS_SHARE ? from : to, length);
    }

    int end(int from, int to, int length) {
      return part == Part.WHOLE
          ? length
          : edge((part == Part.SENDERS_SHARE ? from : to) + 1, length);
    }

    private int edge(int share, int length) {
      return (int) ((long) share * length / targets.length);
    }
  }

  /** Whom a rank hears from, if anyone, in the neighbouring block that starts at {@code other}. */
  @FunctionalInterface
  private interface Partner {
    int of(int rank, int span, int other);
  }

  static ReductionSchedule of(Route route, int root, int size) {
    int hub = Objects.checkIndex(route.hub(), size);
    int[] everyone = new int[size];
    Arrays.setAll(everyone, rank -> rank);
    int[] wanting = root == EVERYONE ? everyone : new int[] {root};
    List<Round> rounds =
        switch (route.algorithm()) {
          case TREE -> tree(hub, root, size);
          case STAR ->
              List.of(fromAll(true, Part.WHOLE, new int[] {hub}, size), from(hub, wanting, size));
          case DOUBLING -> doubling(size);
          case SCATTERED ->
              List.of(
                  fromAll(true, Part.RECEIVERS_SHARE, everyone, size),
                  fromAll(false, Part.SENDERS_SHARE, wanting, size));
        };
    return new ReductionSchedule(size, rounds);
  }

  /** The sum of a block is kept by the hub if it is in the block, else by the first rank. */
  private static List<Round> tree(int hub, int root, int size) {
    List<Round> rounds =
        joinBlocks(
            size, (rank, span, other) -> rank == keeper(rank, 2 * span, hub) ? other : NOBODY);
    if (root != EVERYONE) {
      rounds.add(from(hub, new int[] {root}, size));
      return rounds;
    }
    for (int span = Integer.highestOneBit(size); span > 0; span /= 2) {
      int step = span;
      IntUnaryOperator source =
          rank ->
              Integer.lowestOneBit(Math.floorMod(rank - hub, size)) == step
                  ? Math.floorMod(rank - step, size)
                  : NOBODY;
      rounds.add(fromOne(false, source, size));
    }
    return rounds;
  }

  private static int keeper(int rank, int span, int hub) {
    return (rank & -span) == (hub & -span) ? hub : rank & -span;
  }

  /** The ranks of a short last block stand in, by turns, for those that it lacks. */
  private static List<Round> doubling(int size) {
    return joinBlocks(
        size, (rank, span, other) -> other + rank % span % Math.min(span, size - other));
  }

  /** The rounds that add neighbouring blocks of 1, 2, 4... ranks. */
  private static List<Round> joinBlocks(int size, Partner partner) {
    List<Round> rounds = new ArrayList<>();
    for (int span = 1; span < size; span *= 2) {
      int half = span;
      IntUnaryOperator source =
          rank -> {
            int other = (rank ^ half) & -half;
            return other < size ? partner.of(rank, half, other) : NOBODY;
          };
      rounds.add(fromOne(true, source, size));
    }
    return rounds;
  }

  /** A round in which each rank hears from one other at most. */
  private static Round fromOne(boolean adds, IntUnaryOperator sourceOf, int size) {
    int[][] targets = new int[size][0];
    for (int to = 0; to < size; to++) {
      int from = sourceOf.applyAsInt(to);
      if (from != NOBODY) {
        targets[from] = Arrays.copyOf(targets[from], targets[from].length + 1);
        targets[from][targets[from].length - 1] = to;
      }
    }
    return new Round(adds, Part.WHOLE, targets);
  }

  private static Round fromAll(boolean adds, Part part, int[] to, int size) {
    int[][] targets = new int[size][];
    Arrays.fill(targets, to);
    return new Round(adds, part, targets);
  }

  private static Round from(int hub, int[] to, int size) {
    int[][] targets = new int[size][0];
    targets[hub] = to;
    return new Round(false, Part.WHOLE, targets);
  }
}
