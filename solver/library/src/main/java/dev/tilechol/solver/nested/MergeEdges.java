package dev.tilechol.solver.nested;

import org.jspecify.annotations.Nullable;

/** The eliminated tiles of one level that each {@code Merge} of the next reads, and the reverse. */
final class MergeEdges {
  private final int[][] inputs;
  private final int[][] consumers;

  /** The root has no parents. */
  MergeEdges(TreeLevel children, @Nullable TreeLevel parents) {
    inputs = new int[parents == null ? 0 : parents.tiles()][];
    var read = new IndexSet(children.tiles());
    for (int p = 0; parents != null && p < inputs.length; p++) {
      for (int q : parents.held(p)) {
        read.add(2 * q);
        read.add(2 * q + 1);
      }
      read.addAll(children.near(2 * p));
      read.addAll(children.near(2 * p + 1));
      inputs[p] = read.drain();
    }
    consumers = IndexSet.invert(inputs, children.tiles());
  }

  /** The tiles whose skeletons the parent's blocks cover, and those that changed these blocks. */
  int[] inputs(int parent) {
    return inputs[parent];
  }

  int[] consumers(int child) {
    return consumers[child];
  }
}
