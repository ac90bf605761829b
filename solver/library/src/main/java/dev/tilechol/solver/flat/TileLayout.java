package dev.tilechol.solver.flat;

import dev.tilechol.inputs.matrix.Tiling;

/**
 * Who owns which tile, on a block-cyclic grid of processes, and what shapes the {@link
 * ColumnGroups}.
 *
 * @param lookahead how many of the latest columns reach a tile one by one
 * @param coarseFirst whether the first tile is a coarse sample of the points
 */
public record TileLayout(
    Tiling tiling, int processRows, int processColumns, int lookahead, boolean coarseFirst) {
  /**
   * The tiles that follow each other behind a coarse one are far apart, and so cheap to be late.
   */
  private static final int COARSE_LOOKAHEAD = 8;

  public TileLayout {
    if (processRows < 1 || processColumns < 1 || lookahead < 0) {
      throw new IllegalArgumentException(
          "no layout has "
              + processRows
              + "x"
              + processColumns
              + " ranks and lookahead "
              + lookahead);
    }
    lookahead = Math.min(lookahead, tiling.count());
  }

  /** A layout for tiles that are all alike. */
  public TileLayout(Tiling tiling, int processRows, int processColumns, int lookahead) {
    this(tiling, processRows, processColumns, lookahead, false);
  }

  public TileLayout withCoarseFirst(boolean coarse) {
    return new TileLayout(tiling, processRows, processColumns, lookahead, coarse);
  }

  /** The default grid and lookahead. They affect the bits, so they do not depend on the threads. */
  public static TileLayout of(Tiling tiling, int ranks, boolean coarseFirst) {
    int columns = defaultProcessColumns(ranks);
    return new TileLayout(
        tiling, ranks / columns, columns, defaultLookahead(ranks, coarseFirst), coarseFirst);
  }

  /**
   * Tall grids are best, as every further process column costs each tile another compression. But a
   * rank receives its process column's share of the whole factor, however many ranks there are.
   */
  private static int defaultProcessColumns(int ranks) {
    int columns = Math.max(1, (int) Math.sqrt(ranks / 4.0));
    while (ranks % columns != 0) {
      columns--;
    }
    return columns;
  }

  private static int defaultLookahead(int ranks, boolean coarseFirst) {
    if (coarseFirst) {
      return COARSE_LOOKAHEAD;
    }
    return ranks <= 4 ? 1 : ranks < 16 ? 2 : 3;
  }

  public int tileCount() {
    return tiling.count();
  }

  /** The number of process ranks. */
  public int ranks() {
    return processRows * processColumns;
  }

  /**
   * The process rank that holds tile (m, k). Diagonal tiles go round all, as they are the largest.
   */
  public int owner(int m, int k) {
    return processRankAt(m, m == k ? k / processRows : k);
  }

  /** The one in the process row of tile row m and the process column of tile column k. */
  int processRankAt(int m, int k) {
    return m % processRows * processColumns + k % processColumns;
  }
}
