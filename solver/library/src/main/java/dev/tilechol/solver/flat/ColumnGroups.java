package dev.tilechol.solver.flat;

import dev.tilechol.solver.flat.CholeskyTask.Accumulate;
import dev.tilechol.solver.flat.CholeskyTask.Compress;
import java.util.Arrays;

/** How the columns to the left of a tile are divided among the tasks that sum it up. */
public final class ColumnGroups {
  private final TileLayout layout;

  public ColumnGroups(TileLayout layout) {
    this.layout = layout;
  }

  /** The first of the columns that reach column k one by one. */
  public int firstLate(int k) {
    return Math.max(0, k - layout.lookahead());
  }

  /** How many process columns sum up early columns of column k. */
  int groups(int k) {
    return Math.min(layout.processColumns(), firstLate(k));
  }

  /** The early columns that make up group g of column k, from left to right. */
  public int[] group(int k, int g) {
    int[] columns = new int[1 + k / layout.processColumns() + 1];
    int count = 0;
    if (g == groupOfFirst(k)) {
      columns[count++] = 0;
    }
    for (int j = g == 0 ? layout.processColumns() : g;
        j < firstLate(k);
        j += layout.processColumns()) {
      columns[count++] = j;
    }
    return Arrays.copyOf(columns, count);
  }

  /**
   * A coarse column's product is the dearest by far, and nearly cancels A's block. So it goes with
   * that block to the tile's owner, as soon as every group has another column.
   */
  private int groupOfFirst(int k) {
    boolean moves = firstLate(k) > layout.processColumns();
    return layout.coarseFirst() && moves ? ownGroup(k) : 0;
  }

  /**
   * The rank that compresses tile (m, k): its owner, but for a coarse column. No other work can go
   * before that, so the ranks of a process row take turns. The owner also solves all the row's
   * tiles, and has half as many turns.
   */
  int compressor(int m, int k) {
    if (k > 0 || !layout.coarseFirst()) {
      return layout.owner(m, k);
    }
    int turn = m / layout.processRows() % (2 * layout.processColumns() - 1);
    return layout.rankAt(m, (turn + 1) / 2);
  }

  /** Whether tile (m, k) is compressed on another rank than the one that solves it. */
  public boolean isCompressedElsewhere(int m, int k) {
    return compressor(m, k) != layout.owner(m, k);
  }

  /** Whether the owner of a tile in column k takes a copy of its row's first tile. */
  boolean copiesFirst(int k) {
    return layout.coarseFirst() && k > 0 && k < layout.processColumns();
  }

  /** The last early column of column k in process column g. */
  int lastEarly(int k, int g) {
    return g + (firstLate(k) - 1 - g) / layout.processColumns() * layout.processColumns();
  }

  /**
   * Whether group g's share of tile (m, k) is compressed on its own: it must be if it lies on
   * another rank, and next to the diagonal that takes it off the critical path.
   */
  boolean summedApart(int m, int k, int g) {
    return g != ownGroup(k) || m - k < layout.lookahead();
  }

  /** The group that lies on the owner of a tile in column k. The first columns lack it. */
  public int ownGroup(int k) {
    return k % layout.processColumns();
  }

  /** The task that multiplies out group g for tile (m, k). */
  CholeskyTask multiplying(int m, int k, int g) {
    return summedApart(m, k, g) ? new Accumulate(m, k, g) : new Compress(m, k);
  }
}
