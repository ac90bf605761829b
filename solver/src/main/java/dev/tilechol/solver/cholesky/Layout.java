package dev.tilechol.solver.cholesky;

import dev.tilechol.inputs.matrix.Tiling;
import java.util.Arrays;

/**
 * Who owns which tile, on a block-cyclic grid of processes, and how the graph is cut.
 *
 * @param lookahead how many of the latest columns reach a tile one by one; all earlier ones are
 *     sent or summed ahead of time, in one group for each process column
 * @param coarseFirst whether the first tile is a coarse sample of the points
 */
public record Layout(
    Tiling tiling, int processRows, int processColumns, int lookahead, boolean coarseFirst) {
  /**
   * The tiles that follow each other behind a coarse one are far apart, and so cheap to be late.
   */
  private static final int COARSE_LOOKAHEAD = 8;

  public Layout {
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
  public Layout(Tiling tiling, int processRows, int processColumns, int lookahead) {
    this(tiling, processRows, processColumns, lookahead, false);
  }

  public Layout withCoarseFirst(boolean coarse) {
    return new Layout(tiling, processRows, processColumns, lookahead, coarse);
  }

  /** The default grid and lookahead. They affect the bits, so they do not depend on the threads. */
  public static Layout of(Tiling tiling, int ranks, boolean coarseFirst) {
    int columns = defaultProcessColumns(ranks);
    return new Layout(
        tiling,
        ranks / columns,
        columns,
        coarseFirst ? COARSE_LOOKAHEAD : defaultLookahead(ranks),
        coarseFirst);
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

  private static int defaultLookahead(int ranks) {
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

  /** The first of the columns that reach column k one by one. */
  int firstLate(int k) {
    return Math.max(0, k - lookahead);
  }

  /** How many process columns hold any of the early columns of column k. */
  int groups(int k) {
    return Math.min(processColumns, firstLate(k));
  }

  /** The early columns that make up group g of column k, from left to right. */
  public int[] group(int k, int g) {
    int[] columns = new int[1 + k / processColumns + 1];
    int count = 0;
    if (g == groupOfFirst(k)) {
      columns[count++] = 0;
    }
    for (int j = g == 0 ? processColumns : g; j < firstLate(k); j += processColumns) {
      columns[count++] = j;
    }
    return Arrays.copyOf(columns, count);
  }

  /**
   * A coarse column's product is the dearest by far, and nearly cancels A's block. So it goes with
   * that block to the tile's owner, as soon as every group has another column.
   */
  private int groupOfFirst(int k) {
    return coarseFirst && firstLate(k) > processColumns ? k % processColumns : 0;
  }

  /** Whether the owner of a tile in column k takes a copy of its row's first tile. */
  boolean copiesFirst(int k) {
    return coarseFirst && k > 0 && k < processColumns;
  }

  /** The last early column of column k in process column g. */
  int lastEarly(int k, int g) {
    return g + (firstLate(k) - 1 - g) / processColumns * processColumns;
  }

  /**
   * Whether group g's share of tile (m, k) is compressed on its own: it must be if it lies on
   * another rank, and next to the diagonal that takes it off the critical path.
   */
  boolean summedApart(int m, int k, int g) {
    return g != k % processColumns || m - k < lookahead;
  }
}
