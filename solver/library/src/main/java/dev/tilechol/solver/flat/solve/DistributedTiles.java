package dev.tilechol.solver.flat.solve;

import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.flat.TileLayout;
import dev.tilechol.solver.flat.TileStore;
import dev.tilechol.solver.ranks.Rank;
import dev.tilechol.solver.ranks.Ranks;
import dev.tilechol.tlr.dense.Matrix;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The factor of the reordered and scaled matrix, as it lies on the ranks.
 *
 * @param stores the tiles of this process's ranks, in their order
 */
public record DistributedTiles(Ranks ranks, TileLayout layout, List<TileStore> stores) {
  /** Empty stores for this process's ranks. */
  public static DistributedTiles empty(Ranks ranks, TileLayout layout) {
    return new DistributedTiles(
        ranks,
        layout,
        IntStream.range(0, ranks.localCount())
            .mapToObj(local -> new TileStore(layout, ranks.firstIndex() + local))
            .toList());
  }

  /** The bytes of the tiles in this process. */
  public long localBytes() {
    return stores.stream().mapToLong(TileStore::bytes).sum();
  }

  public Tiling tiling() {
    return layout.tiling();
  }

  public TileStore store(Rank rank) {
    return stores.get(rank.localIndex());
  }

  /** Visits the tiles of a rank, row by row. */
  public void forOwnTiles(Rank rank, TileVisitor visitor) {
    for (int m = 0; m < tiling().count(); m++) {
      for (int k = 0; k <= m; k++) {
        if (layout.owner(m, k) == rank.index()) {
          visitor.visit(m, k);
        }
      }
    }
  }

  /** Σ weight(m,k) e(m,k)² over the lower tiles, where e is the norm that compression dropped. */
  public double sumOfDropped(TileWeight weight) {
    Ranks.Part ownTerms =
        (rank, sum) ->
            forOwnTiles(
                rank,
                (m, k) -> {
                  double dropped = store(rank).dropped(m, k);
                  if (dropped > 0) {
                    sum.set(0, 0, sum.get(0, 0) + weight.of(m, k) * dropped * dropped);
                  }
                });
    return ranks.sum(1, 1, ownTerms).get(0, 0);
  }

  /** Runs a sweep over the columns of x, which it leaves as they are. */
  public Matrix apply(Sweep sweep, Matrix x) {
    var graph = new SweepGraph(layout, sweep);
    return ranks
        .each(
            rank -> {
              Matrix y = Matrix.zeros(x.rows(), x.columns());
              rank.run(graph, new SweepBody(graph, tiling(), rank, store(rank), x, y));
              return y;
            })
        .getFirst();
  }

  /** Receives a tile's row and column. */
  @FunctionalInterface
  public interface TileVisitor {
    void visit(int m, int k);
  }

  /** A weight for each tile. */
  @FunctionalInterface
  public interface TileWeight {
    double of(int m, int k);
  }
}
