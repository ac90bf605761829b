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
import java.util.function.IntConsumer;

/**
 * The left-looking factorization, in which each tile is compressed once.
 *
 * <p>A task reads the early tiles of its own row from its process's store. One edge from the last
 * of them stands for all, since a row is finished from left to right.
 */
public final class CholeskyGraph implements TaskGraph<CholeskyTask> {
  private final ColumnGroups groups;
  private final CholeskySchedule schedule;
  private final int tiles;

  public CholeskyGraph(TileLayout layout) {
    groups = new ColumnGroups(layout);
    schedule = new CholeskySchedule(layout);
    tiles = layout.tileCount();
  }

  @Override
  public void inputs(CholeskyTask task, Edges<CholeskyTask> from) {
    switch (task) {
      case Share(int k, int g) -> from.add(new Trsm(k, groups.last(k, g)), TILE);
      case Accumulate(int m, int k, int g) -> groupInputs(m, k, g, from);
      case Compress(int m, int k) -> {
        for (int g = 0; g < groups.count(k); g++) {
          if (groups.isSummedApart(m, k, g)) {
            from.add(new Accumulate(m, k, g), SUM);
          } else {
            groupInputs(m, k, g, from);
          }
        }
        for (int j = groups.firstLate(k); j < k; j++) {
          from.add(new Trsm(m, j), TILE);
          from.add(new Trsm(k, j), TILE);
        }
      }
      case Trsm(int m, int k) -> {
        from.add(new Compress(m, k), SUM);
        from.add(new Potrf(k), DIAGONAL);
        if (groups.copiesCoarseTile(k)) {
          from.add(new Trsm(m, 0), TILE);
        }
      }
      case Syrk(int m, int k) when k < groups.firstLate(m) ->
          range(0, groups.count(m), g -> from.add(new Share(m, g), ROW));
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
        to.add(new Syrk(k, groups.firstLate(k) - 1), ROW);
        range(k + 1, tiles, m -> to.add(summing(m, k, g), ROW));
      }
      case Accumulate(int m, int k, _) -> to.add(new Compress(m, k), SUM);
      case Compress(int m, int k) -> to.add(new Trsm(m, k), SUM);
      case Trsm(int m, int k) -> {
        for (int n = 1; k == 0 && n < m && groups.copiesCoarseTile(n); n++) {
          to.add(new Trsm(m, n), TILE);
        }
        range(k + 1, Math.min(m, groups.lastAwaiting(k)) + 1, n -> to.add(awaiting(m, n, k), TILE));
        if (groups.firstLate(m) <= k) {
          range(m + 1, tiles, below -> to.add(new Compress(below, m), TILE));
        }
      }
      case Syrk(int m, int k) -> to.add(k + 1 == m ? new Potrf(m) : new Syrk(m, k + 1), UPDATED);
      case Potrf(int k) -> range(k + 1, tiles, m -> to.add(new Trsm(m, k), DIAGONAL));
    }
  }

  private void groupInputs(int m, int k, int g, Edges<CholeskyTask> from) {
    from.add(new Share(k, g), ROW);
    from.add(new Trsm(m, groups.last(k, g)), TILE);
  }

  /** The task that multiplies out group g for tile (m, k). */
  private CholeskyTask summing(int m, int k, int g) {
    return groups.isSummedApart(m, k, g) ? new Accumulate(m, k, g) : new Compress(m, k);
  }

  /** The task of tile (m, k) that waits for L(m, j): a late column, or the last of its group. */
  private CholeskyTask awaiting(int m, int k, int j) {
    if (j >= groups.firstLate(k)) {
      return m == k ? new Syrk(m, j) : new Compress(m, k);
    }
    return m == k ? new Share(m, groups.of(j)) : summing(m, k, groups.of(j));
  }

  @Override
  public void tasks(Consumer<CholeskyTask> each) {
    for (int k = 0; k < tiles; k++) {
      for (int g = 0; g < groups.count(k); g++) {
        each.accept(new Share(k, g));
      }
      for (int j = groups.firstLate(k) - 1; j < k; j++) {
        each.accept(new Syrk(k, j));
      }
      each.accept(new Potrf(k));
      for (int m = k + 1; m < tiles; m++) {
        for (int g = 0; g < groups.count(k); g++) {
          if (groups.isSummedApart(m, k, g)) {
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
    return schedule.owner(task);
  }

  @Override
  public long priority(CholeskyTask task) {
    return schedule.priority(task);
  }

  @Override
  public double weight(CholeskyTask task) {
    return schedule.weight(task);
  }

  @Override
  public double stage(CholeskyTask task) {
    return (task.column() + 0.5) / tiles;
  }

  @Override
  public Class<CholeskyTask> taskType() {
    return CholeskyTask.class;
  }

  @Override
  public List<Flow<?>> flows() {
    return List.of(ROW, SUM, TILE, UPDATED, DIAGONAL);
  }

  private static void range(int from, int end, IntConsumer each) {
    for (int i = from; i < end; i++) {
      each.accept(i);
    }
  }
}
