package dev.tilechol.dag.run;

import dev.tilechol.dag.graph.Flow;
import dev.tilechol.dag.graph.TaskContext;
import dev.tilechol.dag.remote.Payload;
import dev.tilechol.dag.remote.Piece;
import dev.tilechol.dag.schedule.PendingTask;
import dev.tilechol.dag.schedule.SpeedUps;
import dev.tilechol.dag.schedule.Split;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The runtime as one task's body sees it. */
final class RunningTask<T> implements TaskContext<T> {
  /** A traced task is cut as for this many workers at least, so that a replay can use them. */
  private static final int TRACED_WORKERS = 16;

  /** With a few parts to spare, a helper that comes late still finds a fair share. */
  private static final int LEAST_SHARED_PARTS = 4;

  private final Worker.Crew<T> crew;
  private final PendingTask<T> ticket;
  private final int worker;
  private final @Nullable CostMeter meter;
  private final Map<Integer, Payload> outputs = new HashMap<>();
  private final AtomicLong flops = new AtomicLong();
  private boolean splitting;

  RunningTask(Worker.Crew<T> crew, PendingTask<T> ticket, int worker) {
    this.crew = crew;
    this.ticket = ticket;
    this.worker = worker;
    meter = crew.run().recorder().tracing() ? new CostMeter() : null;
  }

  @Override
  public <V> V input(T producer, Flow<V> flow) {
    Payload value = ticket.input(producer, crew.run().flows().numberOf(flow));
    if (value == null) {
      throw new IllegalArgumentException(
          ticket.task() + " has no input " + flow.name() + " from " + producer);
    }
    return value.value(flow);
  }

  @Override
  public synchronized <V> void output(Flow<V> flow, V value) {
    outputs.put(crew.run().flows().numberOf(flow), Payload.of(flow, value));
  }

  @Override
  public void outputEarly(T producer, Flow<?> flow, Object piece, long valueBytes) {
    if (crew.run().sendsEarly()) {
      int number = crew.run().flows().numberOf(flow);
      crew.floor()
          .stepAndSend(run -> run.early(producer, number, Piece.of(flow, piece), valueBytes));
    }
  }

  @Override
  public int worker() {
    return worker;
  }

  @Override
  public int partsFor(long flops, int most) {
    int allotted = allot(flops);
    int parts = allotted == 1 ? 1 : Math.max(allotted, LEAST_SHARED_PARTS);
    if (meter != null) {
      parts = Math.max(parts, SpeedUps.UNMEASURED.allot(flops, TRACED_WORKERS));
    }
    return Math.min(parts, most);
  }

  private int allot(long flops) {
    return crew.floor().workAbounds() ? 1 : crew.run().policy().allot(flops);
  }

  @Override
  public void split(int parts, long flops, Part part) {
    if (splitting) {
      throw new IllegalStateException("a part of " + ticket.task() + " splits again");
    }
    splitting = true;
    try {
      boolean several = parts > 1;
      Part timed = meter != null && several ? meter.splitStarted(parts, part) : part;
      int allotted = Math.min(parts, allot(flops));
      runParts(new Split<>(ticket, parts, allotted, timed), allotted > 1);
      if (meter != null && several) {
        meter.splitEnded();
      }
    } finally {
      splitting = false;
    }
  }

  private void runParts(Split<T> split, boolean shared) {
    SchedulerMonitor<T> floor = crew.floor();
    int index = split.claim();
    try {
      if (shared) {
        floor.step(run -> run.open(split));
      }
      for (; index >= 0 && !floor.isStopped(); index = split.claim()) {
        split.body().run(index, worker);
      }
    } finally {
      if (shared) {
        floor.join(split, worker);
      }
    }
    if (floor.isStopped()) {
      throw new CancellationException("the run has stopped");
    }
  }

  @Override
  public void addFlops(long count) {
    flops.addAndGet(count);
  }

  /** The body has returned. */
  void end() {
    if (meter != null) {
      meter.note(ticket.record(), crew.run().flows(), outputs);
    }
  }

  Map<Integer, Payload> outputs() {
    return outputs;
  }

  long flops() {
    return flops.get();
  }
}
