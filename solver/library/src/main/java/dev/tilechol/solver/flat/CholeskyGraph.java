package dev.tilechol.solver.flat;

import static dev.tilechol.solver.flat.TileFlows.DIAGONAL;
import static dev.tilechol.solver.flat.TileFlows.ROW;
import static dev.tilechol.solver.flat.TileFlows.SUM;
import static dev.tilechol.solver.flat.TileFlows.TILE;
import static dev.tilechol.solver.flat.TileFlows.UPDATED;

import dev.tilechol.dag.graph.Edges;
import dev.tilechol.dag.graph.Flow;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.solver.flat.CholeskyTask.Accumulate;
import dev.tilechol.solver.flat.CholeskyTask.Compress;
import dev.tilechol.solver.flat.CholeskyTask.Potrf;
import dev.tilechol.solver.flat.CholeskyTask.Share;
import dev.tilechol.solver.flat.CholeskyTask.Syrk;
import dev.tilechol.solver.flat.CholeskyTask.Trsm;
import java.util.List;
import java.util.function.Consumer;

/**
 * The left-looking factorization, in which each tile is compressed once.
 *
 * <p>A task reads the early tiles of its own row from its rank's store. One edge from the last of
 * them stands for all, since a row is finished from left to right.
 */
public final class CholeskyGraph implements TaskGraph<CholeskyTask> {
  private final TileLayout layout;
  private final ColumnGroups cuts;
  private final int tiles;

  public CholeskyGraph(TileLayout layout) {
    this.layout = layout;
    cuts = new ColumnGroups(layout);
    tiles = layout.tileCount();
  }

  @Override
  public void inputs(CholeskyTask task, Edges<CholeskyTask> from) {
    switch (task) {
      case Share(int k, int g) -> from.add(new Trsm(k, cuts.lastEarly(k, g)), TILE);
      case Accumulate(int m, int k, _) -> earlyInputs(task, m, k, from);
      case Compress(int m, int k) -> {
        earlyInputs(task, m, k, from);
        for (int j = cuts.firstLate(k); j < k; j++) {
          from.add(new Trsm(m, j), TILE);
          from.add(new Trsm(k, j), TILE);
        }
      }
      case Trsm(int m, int k) -> {
        from.add(new Compress(m, k), SUM);
        from.add(new Potrf(k), DIAGONAL);
        if (cuts.copiesFirst(k)) {
          from.add(new Trsm(m, 0), TILE);
        }
      }
      case Syrk(int m, int k) when k < cuts.firstLate(m) -> {
        for (int g = 0; g < cuts.groups(m); g++) {
          from.add(new Share(m, g), ROW);
        }
      }
      case Syrk(int m, int k) -> {
        from.add(new Syrk(m, k - 1), UPDATED);
        from.add(new Trsm(m, k), TILE);
      }
      case Potrf(int k) -> from.add(new Syrk(k, k - 1), UPDATED);
    }
  }

  @Override
  public void outputs(CholeskyTask task, Edges<CholeskyTask> to) {
    switch (task) {
      case Share(int k, int g) -> {
        to.add(new Syrk(k, cuts.firstLate(k) - 1), ROW);
        for (int m = k + 1; m < tiles; m++) {
          to.add(cuts.multiplying(m, k, g), ROW);
        }
      }
      case Accumulate(int m, int k, int g) -> to.add(new Compress(m, k), SUM);
      case Compress(int m, int k) -> to.add(new Trsm(m, k), SUM);
      case Trsm(int m, int k) -> finishedTileOutputs(m, k, to);
      case Syrk(int m, int k) -> to.add(k + 1 == m ? new Potrf(m) : new Syrk(m, k + 1), UPDATED);
      case Potrf(int k) -> {
        diagonalOutputs(k, DIAGONAL, to);
      }
    }
  }

  /** What one of the tasks that sum up tile (m, k) takes of its early columns. */
  private void earlyInputs(CholeskyTask task, int m, int k, Edges<CholeskyTask> from) {
    for (int g = 0; g < cuts.groups(k); g++) {
      if (task.equals(cuts.multiplying(m, k, g))) {
        from.add(new Share(k, g), ROW);
        from.add(new Trsm(m, cuts.lastEarly(k, g)), TILE);
      } else if (task instanceof Compress) {
        from.add(new Accumulate(m, k, g), SUM);
      }
    }
  }

  private void diagonalOutputs(int k, Flow<?> flow, Edges<CholeskyTask> to) {
    for (int m = k + 1; m < tiles; m++) {
      to.add(new Trsm(m, k), flow);
    }
  }

  private void finishedTileOutputs(int m, int k, Edges<CholeskyTask> to) {
    for (int n = 1; k == 0 && n < m && cuts.copiesFirst(n); n++) {
      to.add(new Trsm(m, n), TILE);
    }
    for (int n = k + 1; n <= m && cuts.firstLate(n) <= k + layout.processColumns(); n++) {
      if (cuts.firstLate(n) <= k) {
        to.add(n == m ? new Syrk(m, k) : new Compress(m, n), TILE);
      }
      for (int g = 0; g < cuts.groups(n); g++) {
        if (cuts.lastEarly(n, g) == k) {
          to.add(n == m ? new Share(m, g) : cuts.multiplying(m, n, g), TILE);
        }
      }
    }
    for (int below = m + 1; cuts.firstLate(m) <= k && below < tiles; below++) {
      to.add(new Compress(below, m), TILE);
    }
  }

  @Override
  public void tasks(Consumer<CholeskyTask> each) {
    for (int k = 0; k < tiles; k++) {
      for (int g = 0; g < cuts.groups(k); g++) {
        each.accept(new Share(k, g));
      }
      for (int j = cuts.firstLate(k) - 1; j < k; j++) {
        each.accept(new Syrk(k, j));
      }
      each.accept(new Potrf(k));
      for (int m = k + 1; m < tiles; m++) {
        for (int g = 0; g < cuts.groups(k); g++) {
          if (cuts.summedApart(m, k, g)) {
            each.accept(new Accumulate(m, k, g));
          }
        }
        each.accept(new Compress(m, k));
        each.accept(new Trsm(m, k));
      }
    }
  }

  @Override
  public int owner(CholeskyTask task) {
    return switch (task) {
      case Share(int k, int g) -> layout.rankAt(k, g);
      case Accumulate(int m, _, int g) -> layout.rankAt(m, g);
      case Compress(int m, int k) -> cuts.compressor(m, k);
      case Trsm(int m, int k) -> layout.owner(m, k);
      case Syrk(int m, _) -> layout.owner(m, m);
      case Potrf(int k) -> layout.owner(k, k);
    };
  }

  @Override
  public long priority(CholeskyTask task) {
    return switch (task) {
      case Share(int k, _) -> priority(k, k, 0);
      case Accumulate(int m, int k, _) -> priority(m, k, 2);
      case Compress(int m, int k) -> priority(m, k, 1);
      case Trsm(int m, int k) -> priority(m, k, 0);
      case Syrk(int m, _) -> priority(m, m, 2);
      case Potrf(int k) -> priority(k, k, 1);
    };
  }

  /**
   * By column and then by row, so that a shared row is soon freed; but tiles near the diagonal,
   * which make up the critical path, run ahead by up to the lookahead.
   */
  private long priority(int m, int k, int step) {
    long column = (long) k - Math.clamp(layout.lookahead() + 2L - (m - k), 0, layout.lookahead());
    return -((column * tiles + m) * (layout.lookahead() + 1L) + k - column) * 3 - step;
  }

  /**
   * A rough shape: ranks fall away from the diagonal, and sums grow with the column. Behind a
   * coarse tile most products vanish, and near tiles lie anywhere.
   */
  @Override
  public double weight(CholeskyTask task) {
    return switch (task) {
      case Share _, Accumulate _ -> 0;
      case Compress(_, int k) when layout.coarseFirst() -> 2 + 2.0 * k / tiles;
      case Compress(int m, int k) -> (1 + k / 32.0) * (1 + 8.0 / (m - k));
      case Trsm(int m, int k) -> 0.3 + 2.0 / (m - k);
      case Syrk _ -> 4;
      case Potrf _ -> 8;
    };
  }

  @Override
  public double stage(CholeskyTask task) {
    int column =
        switch (task) {
          case Share(int k, _) -> k;
          case Accumulate(_, int k, _) -> k;
          case Compress(_, int k) -> k;
          case Trsm(_, int k) -> k;
          case Syrk(int m, _) -> m;
          case Potrf(int k) -> k;
        };
    return (column + 0.5) / tiles;
  }

  @Override
  public Class<CholeskyTask> taskType() {
    return CholeskyTask.class;
  }

  @Override
  public List<Flow<?>> flows() {
    return List.of(ROW, SUM, TILE, UPDATED, DIAGONAL);
  }
}
