package dev.tilechol.solver.flat;

import dev.tilechol.inputs.matrix.Tiling;

/**
 * Who owns which tile, on a block-cyclic grid of processes, and what shapes the {@link
 * ColumnGroups}.
 *
 * @param lookahead how many of the latest columns reach a tile one by one; all earlier ones are
 *     sent or summed ahead of time, in one group for each process column
 * @param coarseFirst whether the first tile is a coarse sample of the points
 * @param pipelined whether each tile's work is done ahead of its latest columns, and amended when
 *     they come; that shortens every chain of tasks, and costs a little more work
 * @param headStart whether the first column is early for all others, whatever the lookahead, so
 *     that there is soon work for many cores; pipelined layouts lack it only in older traces
 */
public record TileLayout(
    Tiling tiling,
    int processRows,
    int processColumns,
    int lookahead,
    boolean coarseFirst,
    boolean pipelined,
    boolean headStart) {
  /**
   * The tiles that follow each other behind a coarse one are far apart, and so cheap to be late.
   */
  public static final int COARSE_LOOKAHEAD = 8;

  /** A lookahead for many cores, which it takes pipelining to keep busy. */
  public static final int PIPELINED_FROM = 12;

  /** The longest that leaves early the tile before in the same region, whose rank is high. */
  private static final int PIPELINED_LOOKAHEAD = 14;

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

  /** Pipelined behind a coarse tile, if the lookahead is long. */
  public TileLayout(
      Tiling tiling, int processRows, int processColumns, int lookahead, boolean coarseFirst) {
    this(
        tiling,
        processRows,
        processColumns,
        lookahead,
        coarseFirst,
        coarseFirst && lookahead >= PIPELINED_FROM,
        coarseFirst && lookahead >= PIPELINED_FROM);
  }

  /** A layout for tiles that are all alike. */
  public TileLayout(Tiling tiling, int processRows, int processColumns, int lookahead) {
    this(tiling, processRows, processColumns, lookahead, false);
  }

  public TileLayout withCoarseFirst(boolean coarse) {
    return new TileLayout(tiling, processRows, processColumns, lookahead, coarse);
  }

  public TileLayout withoutPipelining() {
    return new TileLayout(
        tiling, processRows, processColumns, lookahead, coarseFirst, false, false);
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
  public static int defaultProcessColumns(int ranks) {
    int columns = Math.max(1, (int) Math.sqrt(ranks / 4.0));
    while (ranks % columns != 0) {
      columns--;
    }
    return columns;
  }

  private static int defaultLookahead(int ranks, boolean coarseFirst) {
    if (coarseFirst) {
      return ranks < TileSizes.MANY_RANKS ? COARSE_LOOKAHEAD : PIPELINED_LOOKAHEAD;
    }
    return ranks <= 4 ? 1 : ranks < 16 ? 2 : 3;
  }

  public int tileCount() {
    return tiling.count();
  }

  public int ranks() {
    return processRows * processColumns;
  }

  /**
   * The rank that holds tile (m, k). Diagonal tiles go round all ranks, as they are the largest.
   */
  public int owner(int m, int k) {
    return rankAt(m, m == k ? k / processRows : k);
  }

  /** The rank in the process row of tile row m and the process column of tile column k. */
  public int rankAt(int m, int k) {
    return m % processRows * processColumns + k % processColumns;
  }
}
