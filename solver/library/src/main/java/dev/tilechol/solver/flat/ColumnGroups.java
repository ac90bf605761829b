package dev.tilechol.solver.flat;

import java.util.stream.IntStream;

/**
 * Divides the tile columns to the left of column k. The last few, as many as the lookahead, are
 * late, and reach its tiles one by one. The early ones form a group for each process column, which
 * is multiplied out where it lies.
 */
public record ColumnGroups(TileLayout layout) {
  public int firstLate(int k) {
    return Math.max(0, k - layout.lookahead());
  }

  /** How many groups column k has. */
  int count(int k) {
    return Math.min(layout.processColumns(), firstLate(k));
  }

  /** The group that lies where column j does. */
  int of(int j) {
    return j % layout.processColumns();
  }

  /** The columns in group g of column k, from left to right. */
  IntStream columns(int k, int g) {
    int step = layout.processColumns();
    IntStream rest = IntStream.iterate(g == 0 ? step : g, j -> j < firstLate(k), j -> j + step);
    return g == groupOfFirst(k) ? IntStream.concat(IntStream.of(0), rest) : rest;
  }

  /** The last of those {@link #columns}. */
  int last(int k, int g) {
    return g + (firstLate(k) - 1 - g) / layout.processColumns() * layout.processColumns();
  }

  /** The last column for which column j is late, or the last of its group. */
  int lastAwaiting(int j) {
    return j + layout.lookahead() + layout.processColumns();
  }

  /**
   * Whether group g's part of tile (m, k) is compressed on its own: it must be if it lies on
   * another process, and next to the diagonal that takes it off the critical path.
   */
  boolean isSummedApart(int m, int k, int g) {
    return g != of(k) || m - k < layout.lookahead();
  }

  /**
   * A coarse column's product is the dearest by far, and nearly cancels A's block. So it goes with
   * that block to the tile's owner, as soon as every group has another column.
   */
  private int groupOfFirst(int k) {
    return layout.coarseFirst() && firstLate(k) > layout.processColumns() ? of(k) : 0;
  }

  /** For that, each other process column copies a row's coarse tile with its own first one. */
  boolean copiesCoarseTile(int k) {
    return layout.coarseFirst() && k > 0 && k < layout.processColumns();
  }
}
