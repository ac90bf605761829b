package dev.tilechol.dag.remote;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a multicast that one rank is to serve.
 *
 * @param tree the shape that the root chose
 * @param onward the ranks to which it must pass the value on
 * @param trial set on the way to the one rank that times the multicast
 */
public record Route(Multicast tree, List<Integer> onward, @Nullable Trial trial) {
  /**
   * A multicast from which the ranks will learn.
   *
   * @param kind its class, by size and fan-out
   * @param predictedNanos how long the cost model expects it to take
   */
  public record Trial(int kind, long predictedNanos) {}

  /** A child, and what it is to serve. */
  record Branch(int child, Route route) {}

  /** The branches below this rank. The trial follows the last of the largest: it ends last. */
  List<Branch> branches(long bytes) {
    List<List<Integer>> shares = tree.branches(onward, bytes);
    int timed = 0;
    for (int i = 0; i < shares.size(); i++) {
      timed = shares.get(i).size() >= shares.get(timed).size() ? i : timed;
    }
    List<Branch> branches = new ArrayList<>();
    for (int i = 0; i < shares.size(); i++) {
      List<Integer> ranks = shares.get(i);
      var below = new Route(tree, ranks.subList(1, ranks.size()), i == timed ? trial : null);
      branches.add(new Branch(ranks.getFirst(), below));
    }
    return branches;
  }
}
