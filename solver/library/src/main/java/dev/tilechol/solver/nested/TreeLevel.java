package dev.tilechol.solver.nested;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The tiles of one level, which are the boxes of one depth of the tree, and how they bear on each
 * other. It follows from the tree alone. All lists of tiles are in ascending order.
 */
final class TreeLevel {
  private final int depth;
  private final int height;
  private final int[][] near;
  private final int[][] linked;
  private final int[][] held;
  private final int[] colours;
  private final int[][] byColour;

  private TreeLevel(int depth, int[][] near, @Nullable TreeLevel below) {
    this.depth = depth;
    height = below == null ? 0 : below.height + 1;
    this.near = near;
    int tiles = near.length;
    colours = new int[tiles];
    var taken = new BitSet();
    int[][] ownColours = new int[tiles][];
    for (int t = 0; t < tiles; t++) {
      taken.clear();
      for (int i = 0; near[t][i] < t; i++) {
        taken.set(colours[near[t][i]]);
      }
      colours[t] = taken.nextClearBit(0);
      ownColours[t] = new int[] {colours[t]};
    }
    byColour = IndexSet.invert(ownColours, Arrays.stream(colours).max().orElseThrow() + 1);
    linked = new int[tiles][];
    held = new int[tiles][];
    var set = new IndexSet(tiles);
    for (int t = 0; t < tiles; t++) {
      link(t, below, set);
    }
  }

  /** All levels, from the leaves to the root. */
  static List<TreeLevel> of(int[][][] nearByDepth) {
    List<TreeLevel> levels = new ArrayList<>();
    for (int depth = nearByDepth.length - 1; depth >= 0; depth--) {
      levels.add(
          new TreeLevel(depth, nearByDepth[depth], levels.isEmpty() ? null : levels.getLast()));
    }
    return levels;
  }

  private void link(int t, @Nullable TreeLevel below, IndexSet set) {
    for (int child = 2 * t; below != null && child < 2 * t + 2; child++) {
      for (int s : below.linked[child]) {
        set.add(s / 2);
      }
    }
    int[] inherited = set.drain();
    int count = 0;
    for (int s : inherited) {
      set.add(s);
      if (holds(t, s)) {
        inherited[count++] = s;
      }
    }
    held[t] = Arrays.copyOf(inherited, count);
    for (int s : near[t]) {
      set.addAll(near[s]);
    }
    linked[t] = set.drain();
  }

  int depth() {
    return depth;
  }

  int tiles() {
    return near.length;
  }

  int node(int t) {
    return tiles() + t;
  }

  /** The tiles that the elimination of t changes, with t itself. */
  int[] near(int t) {
    return near[t];
  }

  /** Where s stands among the tiles near t; negative if it is not near. */
  int nearIndex(int t, int s) {
    return Arrays.binarySearch(near[t], s);
  }

  /** The near tiles and the ring: all whose block with t may differ from plain covariances. */
  int[] linked(int t) {
    return linked[t];
  }

  /** The tiles whose block with t was changed at a lower level, and is held by t. */
  int[] held(int t) {
    return held[t];
  }

  /**
   * Whether t would hold its block with s. The first to be eliminated does, as it reads it whole.
   */
  boolean holds(int t, int s) {
    return colours[t] < colours[s] || (colours[t] == colours[s] && t <= s);
  }

  /** Tiles are eliminated by colour, and near ones have different colours. */
  int colour(int t) {
    return colours[t];
  }

  double meanNear() {
    return Arrays.stream(near).mapToInt(list -> list.length).average().orElseThrow();
  }

  double meanLinked() {
    return Arrays.stream(linked).mapToInt(list -> list.length).average().orElseThrow();
  }

  /** A guess of the work for a tile, in any unit. Tiles grow over the first few levels. */
  double work(int t) {
    int size = Math.min(height + 2, 7);
    return size * size * (20.0 + near[t].length * near[t].length + 2 * linked[t].length);
  }

  int colours() {
    return byColour.length;
  }

  int[] ofColour(int colour) {
    return byColour[colour];
  }
}
