package dev.tilechol.solver.flat.driver;

import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.factorization.Settings;
import dev.tilechol.solver.factorization.SolverContext;
import dev.tilechol.solver.flat.TileLayout;

/** Lays tiles out over the ranks as the user asked, and as usual where nothing was asked. */
final class LayoutChoice {
  private LayoutChoice() {}

  static TileLayout of(SolverContext context, TiledMatrix matrix) {
    return of(context, matrix.tiling(), matrix.isCoarseFirst());
  }

  static TileLayout of(SolverContext context, Tiling tiling, boolean coarseFirst) {
    return like(
        TileLayout.of(tiling, context.ranks().count(), coarseFirst), tiling, context.settings());
  }

  static TileLayout like(TileLayout usual, Tiling tiling, Settings settings) {
    Settings.Grid grid = settings.grid();
    return new TileLayout(
        tiling,
        grid == null ? usual.processRows() : grid.rows(),
        grid == null ? usual.processColumns() : grid.columns(),
        settings.lookahead().orElse(usual.lookahead()),
        usual.coarseFirst());
  }
}
