package dev.tilechol.solver.replay;

import dev.tilechol.dag.schedule.TaskCost;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.cholesky.CholeskyGraph;
import dev.tilechol.solver.cholesky.CholeskyTask;
import dev.tilechol.solver.cholesky.CholeskyTask.Accumulate;
import dev.tilechol.solver.cholesky.CholeskyTask.Compress;
import dev.tilechol.solver.cholesky.CholeskyTask.Potrf;
import dev.tilechol.solver.cholesky.CholeskyTask.Share;
import dev.tilechol.solver.cholesky.CholeskyTask.Syrk;
import dev.tilechol.solver.cholesky.CholeskyTask.Trsm;
import dev.tilechol.solver.cholesky.Layout;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The cost of each task of a layout, from the trace of another. A new lookahead or number of
 * process columns cuts each tile's sum into other tasks. Those are priced by their modelled flops,
 * at the rate that the trace shows for the same tile.
 */
final class Prices {
  /** Handing out a row only gathers references. */
  private static final long SHARE_NANOS = 20_000;

  private final TracedCosts traced;
  private final CholeskyGraph graph;
  private final boolean sameTasks;
  private final long[][] tileBytes;
  private final FlopModel before;
  private final FlopModel after;
  private final @Nullable WholeDiagonals whole;

  Prices(TracedCosts traced, Layout tracedLayout, Layout layout) {
    this.traced = traced;
    graph = new CholeskyGraph(layout);
    sameTasks =
        layout.lookahead() == tracedLayout.lookahead()
            && layout.processColumns() == tracedLayout.processColumns();
    Tiling tiling = layout.tiling();
    tileBytes = new long[tiling.count()][];
    int[][] tileRanks = new int[tiling.count()][];
    for (int m = 0; m < tiling.count(); m++) {
      tileBytes[m] = new long[m];
      tileRanks[m] = new int[m];
      for (int k = 0; k < m; k++) {
        for (long bytes : traced.of(new Trsm(m, k)).outputBytes().values()) {
          tileBytes[m][k] += bytes;
        }
        tileRanks[m][k] =
            (int) (tileBytes[m][k] / Double.BYTES / (tiling.size(m) + tiling.size(k)));
      }
    }
    before = new FlopModel(tracedLayout, (m, k) -> tileRanks[m][k]);
    after = new FlopModel(layout, (m, k) -> tileRanks[m][k]);
    whole =
        WholeDiagonals.replace(traced, tracedLayout, layout)
            ? new WholeDiagonals(traced, layout, (m, k) -> tileRanks[m][k])
            : null;
  }

  TaskCost of(CholeskyTask task) {
    return switch (task) {
      case Potrf potrf when whole != null -> whole.of(potrf);
      case Syrk syrk when whole != null -> whole.of(syrk);
      case Trsm trsm when whole != null -> whole.of(trsm);
      default -> withTracedDiagonals(task);
    };
  }

  private TaskCost withTracedDiagonals(CholeskyTask task) {
    if (sameTasks) {
      return traced.of(task);
    }
    return switch (task) {
      case Trsm _, Potrf _ -> traced.of(task);
      case Share share -> share(share);
      case Accumulate(int m, int k, _) -> partOfSum(task, m, k);
      case Compress(int m, int k) -> partOfSum(task, m, k);
      case Syrk(int m, _) -> partOfSum(task, m, m);
    };
  }

  private TaskCost share(Share share) {
    long bytes = after.columns(share).mapToLong(j -> tileBytes[share.k()][j]).sum();
    Map<String, Long> outputs = new HashMap<>();
    graph.outputs(share, (_, flow) -> outputs.put(flow.name(), bytes));
    return TaskCost.serial(SHARE_NANOS, outputs);
  }

  /** Takes its splits from the tile's longest traced task. */
  private TaskCost partOfSum(CholeskyTask task, int m, int k) {
    CholeskyTask last = m == k ? new Syrk(m, m - 1) : new Compress(m, k);
    TaskCost longest = traced.of(last);
    double nanos = 0;
    double flops = 0;
    for (CholeskyTask old : before.summing(last)) {
      TaskCost cost = traced.of(old);
      longest = cost.workNanos() > longest.workNanos() ? cost : longest;
      nanos += (double) cost.workNanos();
      flops += before.flops(old, m, k);
    }
    double priceNanos = nanos / flops * after.flops(task, m, k);
    double size =
        m == k ? 1 : after.resultRank(task, m, k) / Math.max(1, after.resultRank(last, m, k));
    Map<String, Long> outputs = new HashMap<>(traced.of(last).outputBytes());
    outputs.replaceAll((_, bytes) -> Math.round(size * (double) bytes));
    return longest
        .scaled(priceNanos / (double) Math.max(1, longest.workNanos()))
        .withOutputBytes(outputs);
  }
}
