package dev.tilechol.lab.replay;

import static dev.tilechol.solver.flat.TileFlows.DIAGONAL;
import static dev.tilechol.solver.flat.TileFlows.TILE;

import dev.tilechol.dag.graph.Flow;
import dev.tilechol.dag.schedule.TaskCost;
import dev.tilechol.dag.virtual.PieceModel;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.flat.CholeskyGraph;
import dev.tilechol.solver.flat.CholeskyTask;
import dev.tilechol.solver.flat.CholeskyTask.Compress;
import dev.tilechol.solver.flat.CholeskyTask.Potrf;
import dev.tilechol.solver.flat.CholeskyTask.Share;
import dev.tilechol.solver.flat.CholeskyTask.Trsm;
import dev.tilechol.solver.flat.ColumnGroups;
import dev.tilechol.solver.flat.TileLayout;
import dev.tilechol.tlr.dense.Triangle;
import java.util.Optional;
import java.util.function.Function;

/** The pieces of the factorization's values, as far as their traced sizes tell. */
record TilePieces(TileLayout layout, Function<CholeskyTask, TaskCost> costs)
    implements PieceModel<CholeskyTask> {
  /** A halved tile spends about this share of its time on the blocks between its halves first. */
  private static final double BEFORE_FIRST_HALF = 0.5;

  @Override
  public int pieces(CholeskyTask producer, Flow<?> flow, long bytes) {
    Tiling tiling = layout.tiling();
    return switch (producer) {
      case Share(int k, _) ->
          Math.max(1, new ColumnGroups(layout).firstLate(k) / layout.processColumns());
      case Trsm(int m, int k) -> {
        long columnBytes = (long) Double.BYTES * tiling.size(m);
        boolean lowRank = bytes > columnBytes && bytes < columnBytes * tiling.size(k);
        yield lowRank ? 2 : 1;
      }
      case Potrf(int k) -> Math.ceilDiv(tiling.size(k), Triangle.WIDTH);
      default -> 1;
    };
  }

  @Override
  public Optional<Early<CholeskyTask>> early(CholeskyTask task) {
    var graph = new CholeskyGraph(layout);
    return switch (task) {
      case Compress(int m, int k) when graph.owner(task) == layout.owner(m, k) -> {
        long bytes = bytes(new Trsm(m, k), TILE);
        yield pieces(new Trsm(m, k), TILE, bytes) == 1
            ? Optional.empty()
            : Optional.of(new Early<>(new Trsm(m, k), TILE, bytes, 1, 0));
      }
      case Potrf(int k) when bytes(task, DIAGONAL) > 0 -> {
        long bytes = bytes(task, DIAGONAL);
        long side = layout.tiling().size(k);
        double from = bytes < Double.BYTES * side * side / 2 ? BEFORE_FIRST_HALF : 0;
        yield Optional.of(new Early<>(task, DIAGONAL, bytes, pieces(task, DIAGONAL, bytes), from));
      }
      default -> Optional.empty();
    };
  }

  private long bytes(CholeskyTask producer, Flow<?> flow) {
    return costs.apply(producer).outputBytes().getOrDefault(flow.name(), 0L);
  }
}
