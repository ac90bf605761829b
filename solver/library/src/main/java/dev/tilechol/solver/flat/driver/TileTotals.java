package dev.tilechol.solver.flat.driver;

import dev.tilechol.solver.api.TileStatistics;
import dev.tilechol.solver.flat.TileRanks;
import dev.tilechol.solver.flat.TileStore;
import dev.tilechol.solver.flat.solve.DistributedTiles;
import dev.tilechol.solver.ranks.Rank;
import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.tile.Tile;

/**
 * What all the ranks' tiles add up to.
 *
 * @param logDeterminant that of the matrix scaled to unit diagonal
 */
record TileTotals(double logDeterminant, TileStatistics statistics) {
  /** A column of a matrix that has a row for each rank. */
  private enum Total {
    LOG_DETERMINANT(0),
    DENSE(1),
    LOW_RANK(2),
    ZERO(3),
    RANK_SUM(4),
    RANK_MAX(5),
    BYTES(6);

    private final int column;

    Total(int column) {
      this.column = column;
    }

    void add(Matrix totals, Rank rank, double amount) {
      totals.set(rank.index(), column, totals.get(rank.index(), column) + amount);
    }

    double sum(Matrix totals) {
      double sum = 0;
      for (int rank = 0; rank < totals.rows(); rank++) {
        sum += totals.get(rank, column);
      }
      return sum;
    }

    double max(Matrix totals) {
      return totals.get(totals.largestInColumn(column), column);
    }
  }

  static TileTotals of(DistributedTiles factor) {
    Matrix totals =
        factor
            .ranks()
            .sum(
                factor.ranks().count(),
                Total.values().length,
                (rank, own) -> count(factor, rank, own));
    double lowRank = Total.LOW_RANK.sum(totals);
    return new TileTotals(
        Total.LOG_DETERMINANT.sum(totals),
        new TileStatistics(
            factor.tiling().tileSize(),
            (long) Total.DENSE.sum(totals),
            (long) lowRank,
            (long) Total.ZERO.sum(totals),
            Total.RANK_SUM.sum(totals) / Math.max(1, lowRank),
            (int) Total.RANK_MAX.max(totals),
            (long) Total.BYTES.sum(totals),
            1));
  }

  private static void count(DistributedTiles factor, Rank rank, Matrix totals) {
    TileStore store = factor.store(rank);
    Total.BYTES.add(totals, rank, (double) store.bytes());
    factor.forOwnTiles(
        rank,
        (m, k) -> {
          int tileRank = tileRank(store, m, k);
          if (m == k) {
            Total.LOG_DETERMINANT.add(totals, rank, store.diagonal(k).logDeterminant());
          }
          Total kind = tileRank > 0 ? Total.LOW_RANK : tileRank == 0 ? Total.ZERO : Total.DENSE;
          kind.add(totals, rank, 1);
          Total.RANK_SUM.add(totals, rank, Math.max(0, tileRank));
          Total.RANK_MAX.add(totals, rank, Math.max(0, tileRank - Total.RANK_MAX.max(totals)));
        });
  }

  /** In the text of {@link TileRanks}. */
  static String tileRanks(DistributedTiles factor) {
    int count = factor.tiling().count();
    Matrix map =
        factor
            .ranks()
            .sum(
                count,
                count,
                (rank, own) ->
                    factor.forOwnTiles(
                        rank, (m, k) -> own.set(m, k, tileRank(factor.store(rank), m, k))));
    return TileRanks.text(count, (m, k) -> (int) map.get(m, k));
  }

  private static int tileRank(TileStore store, int m, int k) {
    if (m == k) {
      return TileRanks.DENSE;
    }
    return switch (store.tile(m, k)) {
      case Tile.Zero _ -> 0;
      case Tile.Dense _ -> TileRanks.DENSE;
      case Tile.LowRank low -> low.tileRank();
    };
  }
}
