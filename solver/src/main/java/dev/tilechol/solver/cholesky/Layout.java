package dev.tilechol.solver.cholesky;

import dev.tilechol.inputs.matrix.Tiling;

/**
 * Who owns which tile, on a block-cyclic grid of processes, and how the graph is cut.
 *
 * @param lookahead how many of the latest columns reach a tile one by one; all earlier ones are
 *     sent or summed ahead of time, in one group for each process column
 */
public record Layout(Tiling tiling, int processRows, int processColumns, int lookahead) {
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

  /** The default grid and lookahead. They affect the bits, so they depend on the ranks alone. */
  public static Layout of(Tiling tiling, int ranks) {
    int columns = defaultProcessColumns(ranks);
    return new Layout(tiling, ranks / columns, columns, defaultLookahead(ranks));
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

  public static int defaultLookahead(int ranks) {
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
