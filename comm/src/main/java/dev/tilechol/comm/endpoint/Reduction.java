package dev.tilechol.comm.endpoint;

/** An algorithm for sums over p ranks. All add in the same order, and so give the same bits. */
public enum Reduction {
  /** Up a binomial tree to a hub and down again: the fewest messages. */
  TREE,
  /** Everyone sends to a hub, which adds and answers: two hops, and p arrays through one rank. */
  STAR,
  /** Ranks swap partial sums at distances 1, 2, 4 and so on: half the hops of the tree. */
  DOUBLING,
  /** Each rank adds one p-th of the array: the fewest bytes through any rank. */
  SCATTERED;

  /** The way of this algorithm through the given hub, which only a tree and a star have. */
  public Route through(int hub) {
    return new Route(this, this == TREE || this == STAR ? hub : 0);
  }

  /** The way that the terms of one sum take. */
  public record Route(Reduction algorithm, int hub) {}
}
