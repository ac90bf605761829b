package dev.tilechol.solver.flat;

import static dev.tilechol.dag.graph.Flow.ORDER;
import static dev.tilechol.solver.flat.TileFlows.DIAGONAL;
import static dev.tilechol.solver.flat.TileFlows.ROW;

import dev.tilechol.dag.graph.Edges;
import dev.tilechol.dag.graph.Flow;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.solver.flat.KrigingTask.Extend;
import dev.tilechol.solver.flat.KrigingTask.SendDiagonal;
import dev.tilechol.solver.flat.KrigingTask.SendRow;
import java.util.List;
import java.util.function.Consumer;

/**
 * Extends a finished factor by tile rows for prediction sites. Each row stays on one process, and
 * the rows of L stream past, a few at a time, so that no process gathers the factor.
 */
public final class KrigingGraph implements TaskGraph<KrigingTask> {
  /** A row of L is sent once all sites have passed the one this far before it. */
  private static final int WINDOW = 3;

  private final TileLayout layout;
  private final int siteTiles;

  public KrigingGraph(TileLayout layout, int siteTiles) {
    this.layout = layout;
    this.siteTiles = siteTiles;
  }

  @Override
  public void inputs(KrigingTask task, Edges<KrigingTask> from) {
    switch (task) {
      case SendRow(int k, _) -> column(k - WINDOW, ORDER, from);
      case SendDiagonal(int k) -> column(k - WINDOW, ORDER, from);
      case Extend(int s, int k) -> {
        if (k > 0) {
          from.add(new Extend(s, k - 1), ORDER);
        }
        from.add(new SendDiagonal(k), DIAGONAL);
        rowSenders(k, sender -> from.add(sender, ROW));
      }
    }
  }

  @Override
  public void outputs(KrigingTask task, Edges<KrigingTask> to) {
    switch (task) {
      case SendRow(int k, _) -> column(k, ROW, to);
      case SendDiagonal(int k) -> column(k, DIAGONAL, to);
      case Extend(int s, int k) -> {
        if (k + 1 < layout.tileCount()) {
          to.add(new Extend(s, k + 1), ORDER);
        }
        if (k + WINDOW < layout.tileCount()) {
          to.add(new SendDiagonal(k + WINDOW), ORDER);
          rowSenders(k + WINDOW, sender -> to.add(sender, ORDER));
        }
      }
    }
  }

  /** An edge with every site tile's task in column k. */
  private void column(int k, Flow<?> flow, Edges<KrigingTask> edges) {
    for (int s = 0; k >= 0 && s < siteTiles; s++) {
      edges.add(new Extend(s, k), flow);
    }
  }

  private void rowSenders(int k, Consumer<KrigingTask> each) {
    for (int g = 0; g < Math.min(k, layout.processColumns()); g++) {
      each.accept(new SendRow(k, g));
    }
  }

  @Override
  public void tasks(Consumer<KrigingTask> each) {
    for (int k = 0; k < layout.tileCount(); k++) {
      rowSenders(k, each);
      each.accept(new SendDiagonal(k));
      column(k, ORDER, (extend, _) -> each.accept(extend));
    }
  }

  @Override
  public int owner(KrigingTask task) {
    return switch (task) {
      case SendRow(int k, int g) -> layout.processRankAt(k, g);
      case SendDiagonal(int k) -> layout.owner(k, k);
      case Extend(int s, _) -> s % layout.ranks();
    };
  }

  @Override
  public long priority(KrigingTask task) {
    return switch (task) {
      case SendRow(int k, _) -> WINDOW - k;
      case SendDiagonal(int k) -> WINDOW - k;
      case Extend(_, int k) -> -k;
    };
  }

  @Override
  public Class<KrigingTask> taskType() {
    return KrigingTask.class;
  }

  @Override
  public List<Flow<?>> flows() {
    return List.of(ORDER, ROW, DIAGONAL);
  }
}
