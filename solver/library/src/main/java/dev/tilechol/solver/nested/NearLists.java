package dev.tilechol.solver.nested;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The near boxes of a whole tree, by depth and box, outside the program. The graph follows from
 * them alone, so a trace states them.
 */
final class NearLists {
  private NearLists() {}

  /**
   * For each box, how far back its earlier near boxes lie. Commas part boxes, and semicolons
   * depths.
   */
  static String text(int[][][] near) {
    return Arrays.stream(near)
        .map(
            boxes ->
                IntStream.range(0, boxes.length)
                    .mapToObj(t -> text(t, boxes[t]))
                    .collect(joining(",")))
        .collect(joining(";"));
  }

  private static String text(int t, int[] near) {
    return Arrays.stream(near)
        .filter(s -> s < t)
        .mapToObj(s -> String.valueOf(t - s))
        .collect(joining(" "));
  }

  /**
   * Reads what {@link #text} wrote.
   *
   * @throws IllegalArgumentException if no tree has such lists
   */
  static int[][][] parse(String text) {
    int[][][] near =
        Arrays.stream(text.split(";", -1)).map(NearLists::parseDepth).toArray(int[][][]::new);
    if (!areOfATree(near)) {
      throw new IllegalArgumentException("no tree has these near boxes");
    }
    return near;
  }

  private static int[][] parseDepth(String text) {
    String[] boxes = text.split(",", -1);
    int[][] earlier = new int[boxes.length][];
    Arrays.setAll(
        earlier,
        t ->
            Arrays.stream(boxes[t].split(" ", -1))
                .filter(word -> !word.isEmpty())
                .mapToInt(word -> t - Integer.parseInt(word))
                .toArray());
    if (!areBelow(earlier, boxes.length)) {
      throw new IllegalArgumentException("a near box lies outside the tree");
    }
    int[][] later = IndexSet.invert(earlier, boxes.length);
    int[][] near = new int[boxes.length][];
    Arrays.setAll(
        near, t -> FactorColumn.join(FactorColumn.join(earlier[t], new int[] {t}), later[t]));
    return near;
  }

  /** Whether each box is near itself, and nearness is mutual, in order, and true of the parents. */
  static boolean areOfATree(int[][][] near) {
    for (int depth = 0; depth < near.length; depth++) {
      int[][] boxes = near[depth];
      if (boxes.length != 1 << depth
          || !areBelow(boxes, boxes.length)
          || !Arrays.deepEquals(boxes, IndexSet.invert(boxes, boxes.length))) {
        return false;
      }
      for (int t = 0; t < boxes.length; t++) {
        int[] parents = depth == 0 ? new int[] {0} : near[depth - 1][t / 2];
        if (Arrays.binarySearch(boxes[t], t) < 0
            || Arrays.stream(boxes[t]).distinct().count() < boxes[t].length
            || Arrays.stream(boxes[t]).anyMatch(s -> Arrays.binarySearch(parents, s / 2) < 0)) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean areBelow(int[][] lists, int bound) {
    return Arrays.stream(lists).flatMapToInt(Arrays::stream).allMatch(s -> 0 <= s && s < bound);
  }
}
