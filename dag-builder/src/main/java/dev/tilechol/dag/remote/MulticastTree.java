package dev.tilechol.dag.remote;

import java.util.ArrayList;
import java.util.List;

/** The tree along which a value reaches the ranks that need it. */
public enum MulticastTree {
  /**
   * The {@link TreeChooser}'s pick, or else a star while its root has little to send, and a
   * binomial tree beyond.
   */
  AUTO,
  /** The producer's rank sends every copy. */
  STAR,
  /** Each rank passes the value to the next. */
  CHAIN,
  /** The ranks that hold the value double in each round. */
  BINOMIAL;

  /** What a fast link moves in the time that one more hop's three messages cost. */
  private static final long MAX_STAR_BYTES = 1 << 20;

  /** Each message costs its sender about as much as this many bytes more. */
  private static final long MESSAGE_BYTES = 16 << 10;

  /**
   * Divides ranks among the children of a node. Each branch starts with a child, which is to serve
   * the rest of it. The first rank stays first, so it is served soonest.
   */
  List<List<Integer>> branches(List<Integer> ranks, long bytes) {
    List<List<Integer>> branches = new ArrayList<>();
    for (int from = 0; from < ranks.size(); ) {
      int to = from + firstBranch(ranks.size() - from, bytes);
      branches.add(ranks.subList(from, to));
      from = to;
    }
    return branches;
  }

  public int branchesOfRoot(int ranks, long bytes) {
    int branches = 0;
    for (int left = ranks; left > 0; left -= firstBranch(left, bytes)) {
      branches++;
    }
    return branches;
  }

  /** The most hops that lie between the root and any of so many ranks. */
  public int depth(int ranks, long bytes) {
    int hops = 0;
    for (int left = ranks; left > 0; left = firstBranch(left, bytes) - 1) {
      hops++;
    }
    return hops;
  }

  private int firstBranch(int ranks, long bytes) {
    return switch (this) {
      case STAR -> 1;
      case CHAIN -> ranks;
      case BINOMIAL -> (ranks + 1) / 2;
      case AUTO ->
          (ranks <= 3 || ranks * (bytes + MESSAGE_BYTES) <= MAX_STAR_BYTES ? STAR : BINOMIAL)
              .firstBranch(ranks, bytes);
    };
  }
}
