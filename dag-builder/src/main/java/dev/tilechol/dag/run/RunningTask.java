package dev.tilechol.dag.run;

import dev.tilechol.dag.earlybird.EarlyBird;
import dev.tilechol.dag.graph.Flow;
import dev.tilechol.dag.graph.Flows;
import dev.tilechol.dag.graph.TaskContext;
import dev.tilechol.dag.moldable.TaskSplitter;
import dev.tilechol.dag.remote.Payload;
import dev.tilechol.dag.remote.Piece;
import dev.tilechol.dag.remote.ValueId;
import dev.tilechol.dag.schedule.PendingTask;
import dev.tilechol.dag.tracing.CostMeter;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The runtime as one task's body sees it. */
final class RunningTask<T> implements TaskContext<T> {
  private final Worker.Context<T> context;
  private final PendingTask<T> pending;
  private final int worker;
  private final Flows flows;
  private final Map<ValueId<T>, Payload> inputs;
  private final @Nullable CostMeter meter;
  private final TaskSplitter<T> splitter;
  private final Map<Integer, Payload> outputs = new HashMap<>();
  private final AtomicLong flops = new AtomicLong();

  RunningTask(Worker.Context<T> context, PendingTask<T> pending, int worker) {
    this.context = context;
    this.pending = pending;
    this.worker = worker;
    flows = context.parts().scheduler().flows();
    inputs = pending.inputsById();
    meter = context.parts().scheduler().recorder().tracing() ? new CostMeter() : null;
    splitter = new TaskSplitter<>(context.monitor().splits(), pending, worker, meter);
  }

  @Override
  public <V> V input(T producer, Flow<V> flow) {
    Payload value = inputs.get(new ValueId<>(producer, flows.numberOf(flow)));
    if (value == null) {
      throw new IllegalArgumentException(
          pending.task() + " has no input " + flow.name() + " from " + producer);
    }
    return value.value(flow);
  }

  @Override
  public synchronized <V> void output(Flow<V> flow, V value) {
    outputs.put(flows.numberOf(flow), Payload.of(flow, value));
  }

  @Override
  public void outputEarly(T producer, Flow<?> flow, Object piece, long valueBytes) {
    EarlyBird<T> earlyBird = context.parts().earlyBird();
    if (earlyBird != null) {
      int number = flows.numberOf(flow);
      context
          .monitor()
          .stepAndSend(_ -> earlyBird.add(producer, number, Piece.of(flow, piece), valueBytes));
    }
  }

  @Override
  public int worker() {
    return worker;
  }

  @Override
  public int partsFor(long flops, int most) {
    return splitter.partsFor(flops, most);
  }

  @Override
  public void split(int parts, long flops, Part part) {
    splitter.split(parts, flops, part);
  }

  @Override
  public void addFlops(long count) {
    flops.addAndGet(count);
  }

  /** The body has returned. */
  void end() {
    if (meter != null) {
      meter.note(pending.record(), flows, outputs);
    }
  }

  Map<Integer, Payload> outputs() {
    return outputs;
  }

  long flops() {
    return flops.get();
  }
}
