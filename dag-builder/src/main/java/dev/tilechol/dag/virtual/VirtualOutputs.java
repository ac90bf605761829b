package dev.tilechol.dag.virtual;

import dev.tilechol.dag.graph.Flow;
import dev.tilechol.dag.graph.Flows;
import dev.tilechol.dag.remote.Payload;
import dev.tilechol.dag.remote.Piece;
import dev.tilechol.dag.schedule.TaskCost;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values of one simulated task, which are sizes and no more. */
final class VirtualOutputs<T> {
  private final VirtualRank<T> rank;
  private final T task;
  private final PieceModel.@Nullable Early<T> early;
  private int given;

  VirtualOutputs(VirtualRank<T> rank, T task) {
    this.rank = rank;
    this.task = task;
    early = rank.earlyBird != null ? rank.world.pieces().early(task).orElse(null) : null;
  }

  /** The task starts on a stretch that takes it from one share of its work to another. */
  void advance(double from, double to, long nanos) {
    for (int count = given + 1; early != null && count <= early.pieces(); count++) {
      double share = early.from() + (1 - early.from()) * count / early.pieces();
      if (share > to) {
        return;
      }
      int due = count;
      long delayNanos = Math.round(Math.max(0, share - from) / (to - from) * (double) nanos);
      rank.world.clock().after(delayNanos, () -> give(due));
    }
  }

  private void give(int count) {
    if (early != null && rank.earlyBird != null && given < count) {
      int flow = rank.scheduler.flows().numberOf(early.flow());
      List<Piece> pieces = cut(early.producer(), early.flow(), early.bytes());
      while (given < count) {
        rank.earlyBird.add(early.producer(), flow, pieces.get(given++), early.bytes());
      }
      rank.dispatch();
    }
  }

  /** The task ends. Returns its values, by the number of their flow. */
  Map<Integer, Payload> finish(TaskCost cost) {
    give(early == null ? 0 : early.pieces());
    Flows flows = rank.scheduler.flows();
    Map<Integer, Payload> outputs = new HashMap<>();
    for (int flow = 0; flow < flows.count(); flow++) {
      long bytes = cost.outputBytes().getOrDefault(flows.get(flow).name(), 0L);
      outputs.put(flow, new Payload(bytes == 0 ? List.of() : cut(task, flows.get(flow), bytes)));
    }
    return outputs;
  }

  private List<Piece> cut(T producer, Flow<?> flow, long bytes) {
    int count = rank.world.pieces().pieces(producer, flow, bytes);
    List<Piece> pieces = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      pieces.add(new Piece(flow, (bytes + i) / count));
    }
    return pieces;
  }
}
