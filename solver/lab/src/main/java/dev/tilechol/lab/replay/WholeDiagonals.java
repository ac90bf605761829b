package dev.tilechol.lab.replay;

import dev.tilechol.dag.schedule.TaskCost;
import dev.tilechol.solver.flat.CholeskyTask.Potrf;
import dev.tilechol.solver.flat.CholeskyTask.Syrk;
import dev.tilechol.solver.flat.CholeskyTask.Trsm;
import dev.tilechol.solver.flat.TileFlows;
import dev.tilechol.solver.flat.TileLayout;
import dev.tilechol.solver.flat.TileSizes;
import dev.tilechol.tlr.dense.Triangle;
import java.util.Map;
import java.util.function.IntBinaryOperator;

/**
 * Prices the tasks of diagonal tiles that were halved in the trace, but stay whole on the simulated
 * number of ranks. They run at the traced rate of the same tile.
 */
final class WholeDiagonals {
  /** How traced tasks on whole tiles of 1,024 rows split: their serial share, and their parts. */
  private static final double SERIAL_SHARE = 0.12;

  private static final int WIDTH = 12;
  private static final int SPLITS_IN_SYRK = 3;

  private final TracedCosts traced;
  private final TileLayout layout;
  private final FlopModel flops;
  private final IntBinaryOperator tileRank;

  WholeDiagonals(TracedCosts traced, TileLayout layout, IntBinaryOperator tileRank) {
    this.traced = traced;
    this.layout = layout;
    this.tileRank = tileRank;
    flops = new FlopModel(layout, tileRank);
  }

  /** Whether the traced tiles were halved and the simulated ones are not. */
  static boolean replace(TracedCosts traced, TileLayout tracedLayout, TileLayout layout) {
    int size = layout.tiling().tileSize();
    // Halved tiles leave all their arithmetic to Potrf.
    return layout.tileCount() > 2
        && size >= TileSizes.halvedFrom(tracedLayout.ranks(), layout.coarseFirst())
        && size < TileSizes.halvedFrom(layout.ranks(), layout.coarseFirst())
        && traced.of(new Syrk(1, 0)).flops() == 0;
  }

  TaskCost of(Potrf task) {
    double size = layout.tiling().size(task.k());
    long bytes = Math.round(Double.BYTES * size * Triangle.width((int) size));
    int splits = 2 * ((int) (size - 1) / Triangle.WIDTH);
    return priced(task.k(), size * size * size / 3, splits)
        .withOutputBytes(Map.of(TileFlows.DIAGONAL.name(), bytes));
  }

  TaskCost of(Syrk task) {
    return priced(task.m(), flops.flops(task, task.m(), task.m()), SPLITS_IN_SYRK);
  }

  TaskCost of(Trsm task) {
    TaskCost halved = traced.of(task);
    double size = layout.tiling().size(task.k());
    double whole = size * size * tileRank.applyAsInt(task.m(), task.k());
    return halved.scaled(Math.max(1, whole / (double) Math.max(1, halved.flops())));
  }

  private TaskCost priced(int k, double count, int splits) {
    TaskCost halved = traced.of(new Potrf(k));
    double nanos = count * (double) halved.workNanos() / (double) Math.max(1, halved.flops());
    long parts = splits == 0 ? 0 : Math.round((1 - SERIAL_SHARE) * nanos);
    return new TaskCost(
        Math.round(nanos) - parts,
        splits,
        WIDTH,
        parts,
        parts / WIDTH,
        Math.round(count),
        Map.of());
  }
}
