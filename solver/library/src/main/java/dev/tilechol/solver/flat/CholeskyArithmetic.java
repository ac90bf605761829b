package dev.tilechol.solver.flat;

import static dev.tilechol.solver.flat.TileFlows.DIAGONAL;
import static dev.tilechol.solver.flat.TileFlows.ROW;
import static dev.tilechol.solver.flat.TileFlows.SUM;
import static dev.tilechol.solver.flat.TileFlows.TILE;
import static dev.tilechol.solver.flat.TileFlows.UPDATED;

import dev.tilechol.dag.graph.TaskContext;
import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.flat.CholeskyTask.Accumulate;
import dev.tilechol.solver.flat.CholeskyTask.Compress;
import dev.tilechol.solver.flat.CholeskyTask.Potrf;
import dev.tilechol.solver.flat.CholeskyTask.Share;
import dev.tilechol.solver.flat.CholeskyTask.Syrk;
import dev.tilechol.solver.flat.CholeskyTask.Trsm;
import dev.tilechol.tlr.compress.BadPivotException;
import dev.tilechol.tlr.compress.DiagonalSum;
import dev.tilechol.tlr.compress.TileSum;
import dev.tilechol.tlr.compress.ToleranceSplit;
import dev.tilechol.tlr.dense.Workspace;
import dev.tilechol.tlr.tile.Approximation;
import dev.tilechol.tlr.tile.Diagonal;
import dev.tilechol.tlr.tile.Tile;
import java.util.ArrayList;
import java.util.List;

/**
 * What one {@link CholeskyTask} computes. An unfinished tile has one consumer, which changes it.
 */
record CholeskyArithmetic(
    TiledMatrix matrix,
    Compression compression,
    TileStore store,
    ColumnGroups groups,
    TaskContext<CholeskyTask> context,
    Workspace work) {

  void run(CholeskyTask task) {
    switch (task) {
      case Share(int k, int g) -> context.output(ROW, store.nonZero(k, groups.columns(k, g)));
      case Accumulate(int m, int k, int g) -> context.output(SUM, accumulate(m, k, g));
      case Compress(int m, int k) -> context.output(SUM, compress(m, k));
      case Trsm(int m, int k) -> context.output(TILE, trsm(m, k));
      case Syrk(int m, int k) -> context.output(UPDATED, syrk(m, k));
      case Potrf(int k) -> context.output(DIAGONAL, potrf(k));
    }
  }

  /** A's block goes with the group on the tile's owner. */
  private Approximation accumulate(int m, int k, int g) {
    TileSum sum = emptySum(m, k, ToleranceSplit.ofPartialSum(groups.count(k)));
    boolean own = g == groups.of(k);
    if (own) {
      sum.add(matrix.block(m, k));
    }
    subtractGroup(m, k, g, sum);
    long seed = compression.seed(m, k, g + 1);
    return own ? sum.compress(seed) : sum.compressPartial(seed);
  }

  private Approximation compress(int m, int k) {
    TileSum sum = emptySum(m, k, 1);
    boolean hasBlock = false;
    for (int g = 0; g < groups.count(k); g++) {
      if (groups.isSummedApart(m, k, g)) {
        sum.add(context.input(new Accumulate(m, k, g), SUM));
        hasBlock |= g == groups.of(k);
      } else {
        subtractGroup(m, k, g, sum);
      }
    }
    if (!hasBlock) {
      sum.add(matrix.block(m, k));
    }
    for (int j = groups.firstLate(k); j < k; j++) {
      sum.subtract(context.input(new Trsm(m, j), TILE), context.input(new Trsm(k, j), TILE));
    }
    Approximation unsolved = sum.compress(compression.seed(m, k, 0));
    if (store.owns(m, k)) { // Else Trsm runs elsewhere, as it may in a coarse column.
      TileFlows.outputBasis(new Trsm(m, k), unsolved.tile(), context);
    }
    return unsolved;
  }

  private Tile trsm(int m, int k) {
    Approximation sum = context.input(new Compress(m, k), SUM);
    Diagonal factor = context.input(new Potrf(k), DIAGONAL);
    Tile solved = toKeep(sum.tile(), new Compress(m, k)).solved(factor, work);
    store.put(m, k, new Approximation(solved, sum.dropped()));
    return solved;
  }

  /** A halved tile keeps its terms until it is factored. */
  private DiagonalSum syrk(int m, int k) {
    double tolerance = compression.tolerance();
    boolean halved = TileSizes.isHalved(matrix, m, tolerance, store.layout().ranks());
    DiagonalSum sum;
    List<Tile> terms = new ArrayList<>();
    if (k < groups.firstLate(m)) {
      sum = new DiagonalSum(matrix.block(m, m), m, tolerance, halved);
      for (int g = 0; g < groups.count(m); g++) {
        for (RowTile term : context.input(new Share(m, g), ROW)) {
          terms.add(halved ? toKeep(term.tile(), new Share(m, g)) : term.tile());
        }
      }
    } else {
      sum = context.input(new Syrk(m, k - 1), UPDATED);
      Tile term = context.input(new Trsm(m, k), TILE);
      terms.add(halved ? toKeep(term, new Trsm(m, k)) : term);
    }
    sum.subtract(terms, work);
    return sum;
  }

  private Diagonal potrf(int k) {
    DiagonalSum sum = context.input(new Syrk(k, k - 1), UPDATED);
    sum.onFinished(
        block -> context.outputEarly(new Potrf(k), DIAGONAL, block, sum.expectedBytes()));
    try {
      store.putDiagonal(k, sum.factor(compression.seed(k, k, 0), work));
    } catch (BadPivotException failure) {
      throw new BreakdownException(matrix.tiling().start(k) + failure.row());
    }
    return store.diagonal(k);
  }

  private TileSum emptySum(int m, int k, double fraction) {
    Tiling tiling = matrix.tiling();
    return new TileSum(tiling.size(m), tiling.size(k), fraction * compression.tolerance(), work);
  }

  private void subtractGroup(int m, int k, int g, TileSum sum) {
    for (RowTile shared : context.input(new Share(k, g), ROW)) {
      sum.subtract(store.tileOrCopy(m, shared.column()), shared.tile());
    }
  }

  /** A tile from another process is only lent, until the task ends. */
  private Tile toKeep(Tile tile, CholeskyTask producer) {
    int from = new CholeskySchedule(store.layout()).owner(producer);
    return from == store.processRank() ? tile : ReceivedTiles.copy(tile);
  }
}
