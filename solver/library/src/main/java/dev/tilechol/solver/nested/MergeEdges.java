package dev.tilechol.solver.nested;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The tiles of one level whose values each {@code Merge} of the next reads, and the reverse. */
final class MergeEdges {
  private final int[][] mergedInputs;
  private final int[][] eliminatedInputs;
  private final int[][] mergedConsumers;
  private final int[][] eliminatedConsumers;

  /** The root has no parents. */
  MergeEdges(TreeLevel children, @Nullable TreeLevel parents) {
    int count = parents == null ? 0 : parents.tiles();
    mergedInputs = new int[count][];
    eliminatedInputs = new int[count][];
    var merged = new IndexSet(children.tiles());
    var eliminated = new IndexSet(children.tiles());
    for (int p = 0; parents != null && p < count; p++) {
      for (int q : parents.held(p)) {
        for (int s = 2 * q; s < 2 * q + 2; s++) {
          eliminated.add(s);
          for (int t = 2 * p; t < 2 * p + 2; t++) {
            int holder = children.holds(t, s) ? t : s;
            if (Arrays.binarySearch(children.held(holder), t + s - holder) >= 0) {
              merged.add(holder);
            }
          }
        }
      }
      eliminated.addAll(children.near(2 * p));
      eliminated.addAll(children.near(2 * p + 1));
      mergedInputs[p] = merged.drain();
      eliminatedInputs[p] = eliminated.drain();
    }
    mergedConsumers = IndexSet.invert(mergedInputs, children.tiles());
    eliminatedConsumers = IndexSet.invert(eliminatedInputs, children.tiles());
  }

  /** The holders of the children's inherited blocks. */
  int[] mergedInputs(int parent) {
    return mergedInputs[parent];
  }

  /** The tiles whose skeletons the parent's blocks cover, and those that changed these blocks. */
  int[] eliminatedInputs(int parent) {
    return eliminatedInputs[parent];
  }

  int[] mergedConsumers(int child) {
    return mergedConsumers[child];
  }

  int[] eliminatedConsumers(int child) {
    return eliminatedConsumers[child];
  }
}
