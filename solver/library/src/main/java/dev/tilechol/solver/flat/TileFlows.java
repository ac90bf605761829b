package dev.tilechol.solver.flat;

import static dev.tilechol.solver.flat.ReceivedTiles.APPROXIMATIONS;
import static dev.tilechol.solver.flat.ReceivedTiles.ROW_TILES;
import static dev.tilechol.solver.flat.ReceivedTiles.TILES;

import dev.tilechol.dag.graph.Codec;
import dev.tilechol.dag.graph.Flow;
import dev.tilechol.dag.graph.PieceCodec;
import dev.tilechol.dag.graph.TaskContext;
import dev.tilechol.solver.flat.CholeskyTask.Trsm;
import dev.tilechol.tlr.compress.DiagonalSum;
import dev.tilechol.tlr.tile.Approximation;
import dev.tilechol.tlr.tile.Diagonal;
import dev.tilechol.tlr.tile.DiagonalBlocks;
import dev.tilechol.tlr.tile.Tile;
import dev.tilechol.tlr.tile.TileBytes;
import java.util.List;

/** What the edges of the factorization carry, and the pieces in which it travels. */
public final class TileFlows {

  /** A finished tile of L: U and then V, or in one piece if it has no such factors. */
  public static final Flow<Tile> TILE =
      new Flow<>("tile", new PieceCodec<>(TILES, TileFlows::factors, TileFlows::product));

  /** Finished tiles of one row, from left to right. */
  static final Flow<List<RowTile>> ROW =
      new Flow<>("row", new PieceCodec<List<RowTile>, RowTile>(ROW_TILES, row -> row, row -> row));

  /** A compressed sum, partial or whole. */
  static final Flow<Approximation> SUM = new Flow<>("sum", APPROXIMATIONS);

  /** A diagonal tile of L. */
  public static final Flow<Diagonal> DIAGONAL =
      new Flow<>(
          "diagonal", new PieceCodec<>(APPROXIMATIONS, DiagonalBlocks::of, DiagonalBlocks::join));

  /** A diagonal tile that is still being updated. All its tasks run on one process. */
  static final Flow<DiagonalSum> UPDATED =
      new Flow<>(
          "updated",
          Codec.<DiagonalSum>of(
              _ -> 0,
              (_, _) -> {
                throw neverSent();
              },
              _ -> {
                throw neverSent();
              }));

  private TileFlows() {}

  /** Gives U ahead of the solve that will finish the tile, and that changes only V. */
  static void outputBasis(Trsm solve, Tile unsolved, TaskContext<CholeskyTask> context) {
    if (unsolved instanceof Tile.LowRank) {
      context.outputEarly(solve, TILE, factors(unsolved).getFirst(), TileBytes.size(unsolved));
    }
  }

  private static List<Tile> factors(Tile tile) {
    return switch (tile) {
      case Tile.Zero _, Tile.Dense _ -> List.of(tile);
      case Tile.LowRank low -> List.of(new Tile.Dense(low.u()), new Tile.Dense(low.v()));
    };
  }

  private static Tile product(List<Tile> factors) {
    return factors.size() == 1
        ? factors.getFirst()
        : new Tile.LowRank(
            ((Tile.Dense) factors.getFirst()).values(), ((Tile.Dense) factors.getLast()).values());
  }

  private static IllegalStateException neverSent() {
    return new IllegalStateException("this flow stays on its process");
  }
}
