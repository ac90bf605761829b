package dev.tilechol.dag.remote;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Gives every multicast the same kind of tree.
 *
 * @param sharesWindow whether a rank reads this one's shared window
 */
public record FixedTrees(MulticastTree tree, IntPredicate sharesWindow) implements TreeChooser {
  @Override
  public MulticastRoute route(
      List<Integer> ranks, long bytes, List<Piece> pieces, LinkEstimate link) {
    return new MulticastRoute(tree, ranks, Attachment.EMPTY);
  }

  /** The branches of the route's tree, and then the ranks that read this one's window. */
  @Override
  public List<MulticastRoute.Branch> branches(MulticastRoute route, long bytes) {
    List<List<Integer>> subtrees =
        route.tree().branches(beyondWindow(route.onward(), bytes), bytes);
    for (int near : route.onward()) {
      if (readsWindow(near, bytes)) {
        subtrees.add(List.of(near));
      }
    }
    List<MulticastRoute.Branch> branches = new ArrayList<>();
    for (List<Integer> ranks : subtrees) {
      var below =
          new MulticastRoute(route.tree(), ranks.subList(1, ranks.size()), Attachment.EMPTY);
      branches.add(new MulticastRoute.Branch(ranks.getFirst(), below));
    }
    return branches;
  }

  /** Those of the ranks that the tree must span. */
  public List<Integer> beyondWindow(List<Integer> ranks, long bytes) {
    List<Integer> far = new ArrayList<>(ranks);
    far.removeIf(other -> readsWindow(other, bytes));
    return far;
  }

  /** A segment is written once for any number of readers, so no tree could serve them sooner. */
  public boolean readsWindow(int rank, long bytes) {
    return tree == MulticastTree.AUTO && !ValueSender.rides(bytes) && sharesWindow.test(rank);
  }
}
