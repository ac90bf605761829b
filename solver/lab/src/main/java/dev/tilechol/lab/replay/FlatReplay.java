package dev.tilechol.lab.replay;

import dev.tilechol.dag.schedule.TaskCost;
import dev.tilechol.dag.virtual.PieceModel;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.solver.flat.CholeskyGraph;
import dev.tilechol.solver.flat.CholeskyTask;
import dev.tilechol.solver.flat.TileLayout;
import java.util.List;
import java.util.function.Function;

/** A flat factorization, of whose layout only the process rows can change. */
record FlatReplay(TileLayout layout) implements ReplayedGraph<CholeskyTask> {
  static FlatReplay of(RecordedRun run) {
    if (Boolean.parseBoolean(run.metadata().get("pipelined"))) {
      throw new IllegalArgumentException(
          "it is of a pipelined run, whose tasks this version lacks");
    }
    var layout =
        new TileLayout(
            new Tiling(TraceSettings.number(run, "n"), TraceSettings.number(run, "tile_size")),
            TraceSettings.number(run, "process_rows"),
            TraceSettings.number(run, "process_columns"),
            TraceSettings.number(run, "lookahead"),
            Boolean.parseBoolean(run.metadata().get("coarse_first")));
    if ((long) layout.processRows() * layout.processColumns() != run.ranks()) {
      throw new IllegalArgumentException("its process grid does not match its ranks");
    }
    return new FlatReplay(layout);
  }

  @Override
  public CholeskyGraph graph() {
    return new CholeskyGraph(layout);
  }

  @Override
  public int ranks() {
    return layout.ranks();
  }

  @Override
  public PieceModel<CholeskyTask> pieces(Function<CholeskyTask, TaskCost> costs) {
    return new TilePieces(layout, costs);
  }

  @Override
  public List<String> settings() {
    return List.of(
        "process grid " + layout.processRows() + "x" + layout.processColumns(),
        "lookahead " + layout.lookahead());
  }

  /** The lookahead and the process columns decide which tasks there are, so they stay as traced. */
  @Override
  public FlatReplay with(SetupChanges changes) {
    Integer lookahead = changes.lookahead();
    if (lookahead != null && Math.min(lookahead, layout.tileCount()) != layout.lookahead()) {
      throw needsAnotherTrace("lookahead", "must be the traced " + layout.lookahead());
    }
    int columns = layout.processColumns();
    int ranks = changes.ranksOr(layout.ranks());
    SetupChanges.Grid grid = changes.processGrid();
    if (grid != null) {
      long size = (long) grid.rows() * grid.columns();
      if (size < 1 || size > SetupChanges.LIMIT || (changes.ranks() != null && size != ranks)) {
        String wanted =
            changes.ranks() == null ? "from 1 to " + SetupChanges.LIMIT : String.valueOf(ranks);
        throw BadInputException.inParameter(
            "processGrid", "must hold " + wanted + " ranks, not " + size);
      }
      if (grid.columns() != columns) {
        throw needsAnotherTrace("processGrid", "must be Px" + columns + ", as traced");
      }
      ranks = (int) size;
    }
    if (ranks % columns != 0) {
      throw needsAnotherTrace(
          "ranks", "must be a multiple of the " + columns + " traced process columns");
    }
    return new FlatReplay(
        new TileLayout(
            layout.tiling(), ranks / columns, columns, layout.lookahead(), layout.coarseFirst()));
  }

  private static BadInputException needsAnotherTrace(String parameter, String rule) {
    return BadInputException.inParameter(
        parameter, rule + ". Another value gives other tasks, so trace a run that has it");
  }
}
