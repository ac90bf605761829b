package dev.tilechol.solver.nested;

import java.util.Arrays;

/** A set of indices below a bound, which costs nothing for those that it lacks. */
final class IndexSet {
  private final boolean[] present;
  private int[] members = new int[64];
  private int size;

  IndexSet(int bound) {
    present = new boolean[bound];
  }

  /** Whether the index is new. */
  boolean add(int index) {
    if (present[index]) {
      return false;
    }
    present[index] = true;
    if (size == members.length) {
      members = Arrays.copyOf(members, 2 * size);
    }
    members[size++] = index;
    return true;
  }

  void addAll(int[] indices) {
    for (int index : indices) {
      add(index);
    }
  }

  /** Empties the set, and returns what it held in ascending order. */
  int[] drain() {
    int[] held = drainUnsorted();
    Arrays.sort(held);
    return held;
  }

  int[] drainUnsorted() {
    int[] held = Arrays.copyOf(members, size);
    for (int index : held) {
      present[index] = false;
    }
    size = 0;
    return held;
  }

  /** For each index below the bound, the lists that hold it, in ascending order. */
  static int[][] invert(int[][] lists, int bound) {
    int[] counts = new int[bound];
    for (int[] list : lists) {
      for (int index : list) {
        counts[index]++;
      }
    }
    int[][] inverse = new int[bound][];
    Arrays.setAll(inverse, index -> new int[counts[index]]);
    for (int list = lists.length - 1; list >= 0; list--) {
      for (int index : lists[list]) {
        inverse[index][--counts[index]] = list;
      }
    }
    return inverse;
  }
}
