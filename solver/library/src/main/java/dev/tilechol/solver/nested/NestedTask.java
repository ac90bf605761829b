package dev.tilechol.solver.nested;

/** The tasks of the nested factorization. Level 0 holds the leaves of the tree. */
public sealed interface NestedTask {
  int level();

  int tile();

  /**
   * Makes a tile of its children's skeletons, with the blocks that it holds. A leaf has its points.
   */
  record Merge(int level, int tile) implements NestedTask {}

  /** Eliminates all of a tile that is hardly correlated with anything but its near tiles. */
  record Eliminate(int level, int tile) implements NestedTask {}
}
