package dev.tilechol.dag.remote;

import java.util.List;

/**
 * The part of a multicast that one rank is to serve.
 *
 * @param tree the shape that the root chose
 * @param onward the ranks to which it must pass the value on
 */
public record MulticastRoute(MulticastTree tree, List<Integer> onward, Attachment attachment) {
  /** A child, and what it is to serve. */
  public record Branch(int child, MulticastRoute route) {}
}
