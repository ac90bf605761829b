package dev.tilechol.dag.remote;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a multicast that one rank is to serve.
 *
 * @param tree the shape that the root chose
 * @param onward the ranks to which it must pass the value on
 * @param trial set on the way to a rank that times the multicast
 */
public record Route(MulticastTree tree, List<Integer> onward, @Nullable Trial trial) {
  /** The two ranks of a tree of which one is the last to have the value. They may be the same. */
  public enum End {
    /** The rank that is the most hops away. */
    DEEPEST,
    /** The rank that the root serves last. */
    LAST
  }

  /**
   * A multicast from which the ranks will learn.
   *
   * @param kind its class, by size and fan-out
   * @param predictedNanos how long the cost model expects it to take
   * @param end the rank that is to time it; null at the root, for both
   */
  public record Trial(int kind, long predictedNanos, @Nullable End end) {}

  /** A child, and what it is to serve. */
  record Branch(int child, Route route) {}

  /** The branches below this rank. */
  List<Branch> branches(long bytes) {
    List<List<Integer>> shares = tree.branches(onward, bytes);
    int deepest = 0;
    for (int i = 0; i < shares.size(); i++) {
      deepest = shares.get(i).size() >= shares.get(deepest).size() ? i : deepest;
    }
    List<Branch> branches = new ArrayList<>();
    for (int i = 0; i < shares.size(); i++) {
      List<Integer> ranks = shares.get(i);
      Trial timed = trialBelow(i == deepest, i == shares.size() - 1);
      var below = new Route(tree, ranks.subList(1, ranks.size()), timed);
      branches.add(new Branch(ranks.getFirst(), below));
    }
    return branches;
  }

  private @Nullable Trial trialBelow(boolean deepest, boolean last) {
    if (trial == null || trial.end() != null) {
      return deepest ? trial : null;
    }
    End end = deepest ? End.DEEPEST : End.LAST;
    return deepest || last ? new Trial(trial.kind(), trial.predictedNanos(), end) : null;
  }
}
