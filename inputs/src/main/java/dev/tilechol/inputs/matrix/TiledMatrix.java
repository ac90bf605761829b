package dev.tilechol.inputs.matrix;

import dev.tilechol.tlr.compress.BlockSource;

/**
 * A symmetric matrix A as the solver factors it: entry (p, q) is A(inputRow(p), inputRow(q)) /
 * (scale(p) scale(q)), so the diagonal is 1. Safe for many threads.
 */
public interface TiledMatrix {
  Tiling tiling();

  /** The user's row, from 0, that stands at a position. */
  int inputRow(int position);

  /** The square root of A's diagonal entry at a position; not above 0 if that entry is not. */
  double scale(int position);

  /** Tile (m, k), for any m and k. A tile on the diagonal has both its triangles. */
  BlockSource block(int m, int k);

  /**
   * Whether the first tile is a sample of all points, so that the factor's ranks lie far below A's.
   */
  default boolean isCoarseFirst() {
    return false;
  }
}
