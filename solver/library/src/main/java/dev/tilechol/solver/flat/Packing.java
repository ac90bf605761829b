package dev.tilechol.solver.flat;

import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.tile.Approximation;
import dev.tilechol.tlr.tile.SentTiles;
import dev.tilechol.tlr.tile.Tile;
import dev.tilechol.tlr.tile.TileBytes;
import java.util.List;

/**
 * Packs what the tasks of a pipelined factorization hand to each other. Consumers on the same rank
 * get the packed tiles too, so that no bit depends on the number of process rows.
 */
final class Packing {
  /**
   * The share of the tolerance for the factors of a sum's products, and again for its partial sums.
   */
  private static final double SHARE = 0.1;

  /** About how many flops take as long as packing one byte. */
  private static final long FLOPS_PER_BYTE = 2;

  private final ColumnGroups cuts;
  private final double forFactor;
  private final double forPartialSum;

  Packing(TileLayout layout, double tolerance) {
    cuts = new ColumnGroups(layout);
    // A factor's error is multiplied by a tile of another row, and the squared norms of all those
    // add up to at most the row's height.
    forFactor = SHARE * tolerance / Math.sqrt(layout.tiling().tileSize());
    forPartialSum = SHARE * tolerance / Math.sqrt(layout.processColumns());
    if (layout.pipelined()) {
      SentTiles.prepare();
    }
  }

  /** A finished tile of column k. */
  Tile tile(int k, Tile tile) {
    return cuts.packs(k) ? tile.packed(forFactor) : tile;
  }

  /** Finished tiles of row k. */
  List<Tile> row(int k, List<Tile> row, Workspace work) {
    if (!cuts.packs(k)) {
      return row;
    }
    Tile[] packed = new Tile[row.size()];
    long cost = FLOPS_PER_BYTE * row.stream().mapToLong(TileBytes::size).sum();
    work.forParts(packed.length, cost, (i, _) -> packed[i] = row.get(i).packed(forFactor));
    return List.of(packed);
  }

  /** Another group's sum for a tile of column k. */
  Approximation partialSum(int k, Approximation sum) {
    return cuts.packs(k) ? new Approximation(sum.tile().packed(forPartialSum), sum.dropped()) : sum;
  }
}
