package dev.tilechol.solver.flat.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.engine.Dense;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.factorization.InputMatrix;
import dev.tilechol.solver.factorization.SolverContext;
import dev.tilechol.solver.flat.Compression;
import dev.tilechol.solver.flat.TileLayout;
import dev.tilechol.solver.flat.solve.DistributedTiles;
import dev.tilechol.solver.flat.solve.Sweep;
import dev.tilechol.solver.profile.Profile;
import dev.tilechol.tlr.dense.Matrix;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

/** Runs the graph once, on several ranks and behind a coarse tile. */
class CholeskyRunTest {
  private static final double TOLERANCE = 1e-8;
  private static final Covariance ROUGH = Matern.of(1, 0.1, 0.5).withNugget(0.01);

  private static TiledMatrix coarseFirst(Covariance covariance, int n, int tileSize) {
    var matrix = covariance.over(Dense.scattered(n, 2, 1));
    return TiledInput.of(
            new InputMatrix(matrix), OptionalInt.of(tileSize), TOLERANCE, 1, Profile.DEFAULT)
        .arranged(tileSize, true)
        .tiled();
  }

  private static DistributedTiles empty(Solver solver, TiledMatrix matrix) {
    SolverContext context = Engine.of(solver).context();
    TileLayout layout = LayoutChoice.of(context, matrix);
    return DistributedTiles.empty(context.ranks(), layout);
  }

  private static CholeskyRun.Ending fill(
      DistributedTiles factor, TiledMatrix matrix, double tolerance) {
    return new CholeskyRun(matrix, new Compression(tolerance, 0), factor, null, null, _ -> {})
        .run();
  }

  @Test
  void eachTileIsWithinTheToleranceAndNearWhatItReports() {
    TiledMatrix matrix = coarseFirst(ROUGH, 24 * 128, 128);
    Tiling tiling = matrix.tiling();
    try (Solver solver = Solver.builder().ranks(2).processGrid(1, 2).build()) {
      DistributedTiles factor = empty(solver, matrix);
      assertThat(fill(factor, matrix, TOLERANCE)).isInstanceOf(CholeskyRun.Finished.class);
      double trueSquares = 0;
      for (int k = 0; k < tiling.count(); k++) {
        Matrix product = productColumns(factor, k);
        for (int m = k; m < tiling.count(); m++) {
          Matrix error = Matrix.zeros(tiling.size(m), tiling.size(k));
          matrix.block(m, k).fill(0, 0, error);
          error.add(-1, product.rowRange(tiling.start(m), tiling.size(m)));
          trueSquares += error.squaredNorm();

          assertThat(Math.sqrt(error.squaredNorm())).isLessThan(TOLERANCE);
        }
      }
      assertThat(Math.sqrt(trueSquares / factor.sumOfDropped((_, _) -> 1))).isBetween(0.7, 1.1);
    }
  }

  /** Tile column k of L Lᵀ. */
  private static Matrix productColumns(DistributedTiles factor, int k) {
    Matrix units = Matrix.zeros(factor.tiling().n(), factor.tiling().size(k));
    for (int j = 0; j < units.columns(); j++) {
      units.set(factor.tiling().start(k) + j, j, 1);
    }
    return factor.apply(Sweep.MULTIPLY, factor.apply(Sweep.MULTIPLY_TRANSPOSED, units));
  }

  @Test
  void threadsChangeNoBitOnEightRanks() {
    TiledMatrix matrix = coarseFirst(ROUGH, 24 * 256, 256);
    assertThat(logDeterminant(matrix, 3)).isEqualTo(logDeterminant(matrix, 1));
  }

  private static double logDeterminant(TiledMatrix matrix, int threads) {
    try (Solver solver = Solver.builder().ranks(8).threads(threads).build()) {
      DistributedTiles factor = empty(solver, matrix);
      fill(factor, matrix, TOLERANCE);
      return TileTotals.of(factor).logDeterminant();
    }
  }

  @Test
  void aBreakdownEndsTheRunOnAllRanks() {
    TiledMatrix matrix = coarseFirst(Matern.of(1, 0.2, 6), 700, 8);
    try (Solver solver = Solver.builder().ranks(6).build()) {
      assertThat(fill(empty(solver, matrix), matrix, 1e-2))
          .isInstanceOf(CholeskyRun.BadPivot.class);
    }
  }
}
