package dev.tilechol.solver.flat;

import dev.tilechol.tlr.tile.Approximation;
import dev.tilechol.tlr.tile.Diagonal;
import dev.tilechol.tlr.tile.Tile;
import dev.tilechol.tlr.tile.TileBytes;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The finished tiles of L that one process owns. Each is put once; the graph's edges order that
 * write before every read.
 */
public final class TileStore {
  private final TileLayout layout;
  private final int processRank;
  private final @Nullable Approximation[][] rows;
  private final @Nullable Diagonal[] diagonal;
  private final AtomicLong bytes = new AtomicLong();

  /** Copies of other processes' tiles of a coarse column, held while the factorization runs. */
  private final @Nullable Tile[] coarseCopies;

  private final AtomicLong copiedBytes = new AtomicLong();

  public TileStore(TileLayout layout, int processRank) {
    this.layout = layout;
    this.processRank = processRank;
    int tiles = layout.tileCount();
    diagonal = new Diagonal[tiles];
    coarseCopies = new Tile[tiles];
    rows = new Approximation[tiles][];
    for (int m = 0; m < tiles; m++) {
      boolean mine = m % layout.processRows() == processRank / layout.processColumns();
      rows[m] = new Approximation[mine ? m : 0];
    }
  }

  public TileLayout layout() {
    return layout;
  }

  int processRank() {
    return processRank;
  }

  /** Whether tile (m, k), on or below the diagonal, belongs here. */
  public boolean owns(int m, int k) {
    return layout.owner(m, k) == processRank;
  }

  public void put(int m, int k, Approximation tile) {
    rows[m][k] = tile;
    bytes.addAndGet(TileBytes.size(tile.tile()));
  }

  public void putDiagonal(int k, Diagonal tile) {
    diagonal[k] = tile;
    bytes.addAndGet(TileBytes.size(tile));
  }

  /** L(m, k), with the norm that was dropped from that tile of A - L Lᵀ. */
  public Approximation get(int m, int k) {
    return Objects.requireNonNull(rows[m][k], "the tile is not finished");
  }

  public Tile tile(int m, int k) {
    return get(m, k).tile();
  }

  public Diagonal diagonal(int k) {
    return Objects.requireNonNull(diagonal[k], "the tile is not finished");
  }

  /** The Frobenius norm dropped from tile (m, k) of A - L Lᵀ, below the diagonal. */
  public double dropped(int m, int k) {
    return m == k ? diagonal(k).dropped() : get(m, k).dropped();
  }

  /** L(m, k) if it belongs here, and else the copy of the row's coarse tile. */
  Tile tileOrCopy(int m, int k) {
    return k == 0 && !owns(m, 0) ? Objects.requireNonNull(coarseCopies[m]) : tile(m, k);
  }

  /** The tiles of row m in those columns, less the zero ones, which no product need visit. */
  List<RowTile> nonZero(int m, IntStream columns) {
    return columns
        .mapToObj(k -> new RowTile(k, tileOrCopy(m, k)))
        .filter(each -> !(each.tile() instanceof Tile.Zero))
        .toList();
  }

  void putCoarseCopy(int m, Tile tile) {
    coarseCopies[m] = tile;
    copiedBytes.addAndGet(TileBytes.size(tile));
  }

  /** Lets go of the copies of other processes' tiles, which only the factorization needs. */
  public void dropCopies() {
    Arrays.fill(coarseCopies, null);
  }

  /** The most bytes that it has held, copies included. */
  public long peakBytes() {
    return bytes.get() + copiedBytes.get();
  }

  /** The bytes of the tiles put so far. */
  public long bytes() {
    return bytes.get();
  }
}
