package dev.tilechol.lab.replay;

import static dev.tilechol.solver.flat.TileFlows.CORRECTION;
import static dev.tilechol.solver.flat.TileFlows.SUM;
import static dev.tilechol.solver.flat.TileFlows.TILE;

import dev.tilechol.dag.schedule.TaskCost;
import dev.tilechol.solver.flat.CholeskyGraph;
import dev.tilechol.solver.flat.CholeskyTask;
import dev.tilechol.solver.flat.CholeskyTask.Accumulate;
import dev.tilechol.solver.flat.CholeskyTask.Compress;
import dev.tilechol.solver.flat.CholeskyTask.Downdate;
import dev.tilechol.solver.flat.CholeskyTask.Potrf;
import dev.tilechol.solver.flat.CholeskyTask.Settle;
import dev.tilechol.solver.flat.CholeskyTask.Share;
import dev.tilechol.solver.flat.CholeskyTask.Syrk;
import dev.tilechol.solver.flat.CholeskyTask.Trsm;
import dev.tilechol.solver.flat.ColumnGroups;
import dev.tilechol.solver.flat.TileLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The cost of each task of a layout, from the trace of another. A new lookahead or number of
 * process columns cuts each tile's sum into other tasks. Those are priced by their modelled flops,
 * at the rate that the trace shows for the same tile.
 */
final class Prices {
  /** Handing out a row only gathers references. */
  private static final long SHARE_NANOS = 20_000;

  /** As traced on a plane grid: a Downdate over its tile's Trsm, and a Settle over its Potrf. */
  private static final double DOWNDATE_SHARE = 0.7;

  private static final double SETTLE_SHARE = 0.1;

  private final TracedCosts traced;
  private final TileLayout layout;
  private final ColumnGroups cuts;
  private final CholeskyGraph graph;
  private final boolean sameTasks;
  private final TracedTiles tiles;
  private final boolean packs;
  private final FlopModel before;
  private final FlopModel after;
  private final @Nullable WholeDiagonals whole;

  Prices(TracedCosts traced, TileLayout tracedLayout, TileLayout layout) {
    this.traced = traced;
    this.layout = layout;
    cuts = new ColumnGroups(layout);
    graph = new CholeskyGraph(layout);
    sameTasks =
        layout.lookahead() == tracedLayout.lookahead()
            && layout.pipelined() == tracedLayout.pipelined()
            && layout.headStart() == tracedLayout.headStart()
            && layout.processColumns() == tracedLayout.processColumns();
    tiles = traced.tiles();
    packs = layout.pipelined() && (tiles.werePacked() || !tracedLayout.pipelined());
    before = new FlopModel(tracedLayout, tiles::tileRank);
    after = new FlopModel(layout, tiles::tileRank);
    whole =
        WholeDiagonals.replace(traced, tracedLayout, layout)
            ? new WholeDiagonals(traced, layout, tiles::tileRank)
            : null;
  }

  TaskCost of(CholeskyTask task) {
    return switch (task) {
      case Potrf potrf when whole != null -> whole.of(potrf);
      case Syrk syrk when whole != null -> whole.of(syrk);
      case Trsm trsm -> resized(trsm, whole == null ? traced.of(trsm) : whole.of(trsm));
      default -> withTracedDiagonals(task);
    };
  }

  /** Whether the tasks of column k hand on packed tiles. */
  boolean packs(int k) {
    return packs && cuts.packs(k);
  }

  private TaskCost resized(Trsm task, TaskCost cost) {
    long bytes = tiles.bytes(task.m(), task.k(), 1, packs(task.k()));
    return packs == tiles.werePacked() ? cost : cost.withOutputBytes(Map.of(TILE.name(), bytes));
  }

  private TaskCost withTracedDiagonals(CholeskyTask task) {
    if (sameTasks) {
      return traced.of(task);
    }
    return switch (task) {
      case Trsm _, Potrf _ -> traced.of(task);
      case Downdate(int m, int k) -> downdate(m, k);
      case Settle(int k) -> settle(k);
      case Share share -> share(share);
      case Accumulate(int m, int k, _) -> partOfSum(task, m, k);
      case Compress(int m, int k) -> partOfSum(task, m, k);
      case Syrk(int m, _) -> partOfSum(task, m, m);
    };
  }

  private TaskCost share(Share share) {
    long bytes = after.columns(share).mapToLong(j -> tiles.bytes(share.k(), j, 1, packs)).sum();
    Map<String, Long> outputs = new HashMap<>();
    graph.outputs(share, (_, flow) -> outputs.put(flow.name(), bytes));
    return TaskCost.serial(SHARE_NANOS, outputs);
  }

  /** A solve like that which made the tile, for the columns that its square needs. */
  private TaskCost downdate(int m, int k) {
    long bytes = (2L * correctionWidth(m) + 1) * Double.BYTES * layout.tiling().size(m);
    TaskCost cost =
        after.squareRank(m, k) == 0
            ? TaskCost.serial(SHARE_NANOS, Map.of())
            : traced.of(new Trsm(m, k)).scaled(DOWNDATE_SHARE);
    return cost.withOutputBytes(
        k + 1 == m && correctionWidth(m) > 0 ? Map.of(CORRECTION.name(), bytes) : Map.of());
  }

  private TaskCost settle(int k) {
    double share = correctionWidth(k) == 0 ? 0 : SETTLE_SHARE;
    long nanos = Math.round(share * (double) traced.of(new Potrf(k)).workNanos());
    return TaskCost.serial(SHARE_NANOS + nanos, Map.of());
  }

  private int correctionWidth(int m) {
    return IntStream.range(cuts.firstDowndated(m), m).map(k -> after.squareRank(m, k)).sum();
  }

  private long sumBytes(CholeskyTask task, int m, int k) {
    double share = after.resultRank(task, m, k) / Math.max(1, tiles.tileRank(m, k));
    boolean sent = task instanceof Accumulate(_, _, int g) && g != cuts.ownGroup(k);
    return tiles.bytes(m, k, share, sent && packs(k));
  }

  /** Takes its splits from the tile's longest traced task. */
  private TaskCost partOfSum(CholeskyTask task, int m, int k) {
    List<CholeskyTask> olds = before.summing(m, k);
    CholeskyTask last = olds.getFirst();
    TaskCost longest = traced.of(last);
    double nanos = 0;
    double flops = 0;
    for (CholeskyTask old : olds) {
      TaskCost cost = traced.of(old);
      longest = cost.workNanos() > longest.workNanos() ? cost : longest;
      nanos += (double) cost.workNanos();
      flops += before.flops(old, m, k);
    }
    double priceNanos = nanos / flops * after.flops(task, m, k);
    Map<String, Long> outputs =
        m == k ? traced.of(last).outputBytes() : Map.of(SUM.name(), sumBytes(task, m, k));
    if (task instanceof Compress && cuts.gathers(k)) {
      // An amendment is too short to be shared.
      return TaskCost.serial(Math.round(priceNanos), outputs);
    }
    return longest
        .scaled(priceNanos / (double) Math.max(1, longest.workNanos()))
        .withOutputBytes(outputs);
  }
}
