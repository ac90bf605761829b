package dev.tilechol.solver.flat;

import dev.tilechol.tlr.tile.Approximation;
import dev.tilechol.tlr.tile.Diagonal;
import dev.tilechol.tlr.tile.Tile;
import dev.tilechol.tlr.tile.TileBytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The finished tiles of L that one rank owns. Each is put once; the graph's edges order that write
 * before every read.
 */
public final class TileStore {
  private final TileLayout layout;
  private final ColumnGroups cuts;
  private final int processRank;
  private final @Nullable Approximation[][] rows;
  private final @Nullable Diagonal[] diagonal;
  private final AtomicLong bytes = new AtomicLong();

  /** Copies of other ranks' tiles of the first column, held while the factorization runs. */
  private final @Nullable Tile[] firstCopies;

  private final AtomicLong copiedBytes = new AtomicLong();

  public TileStore(TileLayout layout, int processRank) {
    this.layout = layout;
    cuts = new ColumnGroups(layout);
    this.processRank = processRank;
    int tiles = layout.tileCount();
    diagonal = new Diagonal[tiles];
    firstCopies = new Tile[tiles];
    rows = new Approximation[tiles][];
    for (int m = 0; m < tiles; m++) {
      boolean mine = m % layout.processRows() == processRank / layout.processColumns();
      rows[m] = new Approximation[mine ? m : 0];
    }
  }

  public TileLayout layout() {
    return layout;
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

  /** The tiles of row m in process column g that lie left of column {@code end}. */
  List<Tile> row(int m, int g, int end) {
    List<Tile> row = new ArrayList<>();
    for (int j = g; j < end; j += layout.processColumns()) {
      row.add(tile(m, j));
    }
    return row;
  }

  /** The tiles of row m that make up group g of column k. */
  List<Tile> group(int m, int k, int g) {
    List<Tile> row = new ArrayList<>();
    for (int j : cuts.group(k, g)) {
      row.add(j == 0 && g > 0 ? Objects.requireNonNull(firstCopies[m]) : tile(m, j));
    }
    return row;
  }

  void putFirstCopy(int m, Tile tile) {
    firstCopies[m] = tile;
    copiedBytes.addAndGet(TileBytes.size(tile));
  }

  /** Lets go of the copies of other ranks' tiles, which only the factorization needs. */
  public void dropCopies() {
    Arrays.fill(firstCopies, null);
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
