package dev.tilechol.solver.flat;

import dev.tilechol.solver.flat.CholeskyTask.Accumulate;
import dev.tilechol.solver.flat.CholeskyTask.Compress;
import dev.tilechol.solver.flat.CholeskyTask.Downdate;
import dev.tilechol.solver.flat.CholeskyTask.Potrf;
import java.util.Arrays;

/** How the columns to the left of a tile are divided among the tasks that sum it up. */
public final class ColumnGroups {
  /** Further back lie a tile's neighbours, whose ranks would make its correction slow. */
  private static final int MOST_DOWNDATED = 6;

  private final TileLayout layout;

  public ColumnGroups(TileLayout layout) {
    this.layout = layout;
  }

  /** The first of the columns that reach column k one by one. */
  public int firstLate(int k) {
    int first = Math.max(0, k - layout.lookahead());
    // The first column stays the only early one until every group can have another.
    return layout.headStart() && first <= layout.processColumns() ? Math.min(1, k) : first;
  }

  /**
   * The first of the columns that reach diagonal tile k after it has been factored; k if none does.
   * Only whole tiles take such columns, and the coarse one has too high a rank.
   */
  public int firstDowndated(int k) {
    boolean drafts =
        layout.pipelined()
            && layout.tiling().tileSize()
                < TileSizes.halvedFrom(layout.ranks(), layout.coarseFirst());
    return drafts
        ? Math.max(
            Math.max(Math.min(1, k), firstLate(k)),
            k - Math.min(MOST_DOWNDATED, layout.lookahead() / 2))
        : k;
  }

  /** Whether Potrf(k) gives a draft. */
  boolean isDrafted(int k) {
    return firstDowndated(k) < k;
  }

  /** How many process columns sum up early columns of column k. In a head start some have none. */
  int groups(int k) {
    return layout.headStart() && k > 0
        ? layout.processColumns()
        : Math.min(layout.processColumns(), firstLate(k));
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
   * that block to the tile's owner, at once in a head start, and else as soon as every group has
   * another column.
   */
  private int groupOfFirst(int k) {
    boolean moves = layout.headStart() || firstLate(k) > layout.processColumns();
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

  /**
   * Whether the tasks of column k hand on their tiles packed. A coarse column's are kept by their
   * receivers, and so stay whole until they are shared.
   */
  public boolean packs(int k) {
    return layout.pipelined() && k > 0;
  }

  /** Whether the owner of a tile in column k takes a copy of its row's first tile. */
  boolean copiesFirst(int k) {
    return layout.coarseFirst() && k > 0 && k < layout.processColumns();
  }

  /** The last early column of column k in process column g, or the first column if it has none. */
  int lastEarly(int k, int g) {
    return firstLate(k) <= g
        ? 0
        : g + (firstLate(k) - 1 - g) / layout.processColumns() * layout.processColumns();
  }

  /**
   * Whether group g's share of tile (m, k) is compressed on its own: it must be if it lies on
   * another rank, and next to the diagonal that takes it off the critical path.
   */
  boolean summedApart(int m, int k, int g) {
    return g != ownGroup(k) || m - k < layout.lookahead() || layout.pipelined();
  }

  /** The group that lies on the owner of a tile in column k. The first columns lack it. */
  public int ownGroup(int k) {
    return k % layout.processColumns();
  }

  /** Whether the own group of a tile in column k takes in the sums of all the others. */
  public boolean gathers(int k) {
    return layout.pipelined() && ownGroup(k) < groups(k);
  }

  /** The task that multiplies out group g for tile (m, k). */
  CholeskyTask multiplying(int m, int k, int g) {
    return summedApart(m, k, g) ? new Accumulate(m, k, g) : new Compress(m, k);
  }

  /** The task that takes in the sum of group g, where that is made apart. */
  CholeskyTask adding(int m, int k, int g) {
    return gathers(k) && g != ownGroup(k) ? new Accumulate(m, k, ownGroup(k)) : new Compress(m, k);
  }

  /** The task that hands its draft to Downdate(m, k). */
  CholeskyTask beforeDowndate(int m, int k) {
    return k == firstDowndated(m) ? new Potrf(m) : new Downdate(m, k - 1);
  }
}
