package dev.tilechol.dag.virtual;

import static java.util.Objects.requireNonNull;

import dev.tilechol.dag.earlybird.EarlyBird;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.dag.moldable.OpenSplits;
import dev.tilechol.dag.moldable.Split;
import dev.tilechol.dag.run.RunTotals;
import dev.tilechol.dag.run.SchedulerParts;
import dev.tilechol.dag.schedule.PendingTask;
import dev.tilechol.dag.schedule.Scheduler;
import dev.tilechol.dag.schedule.TaskCost;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A rank's workers, as events: each is parked, waking or at work. */
final class VirtualRank<T> {
  /** What the ranks of a simulation have in common. */
  record World<T>(
      TaskGraph<T> graph,
      Machine machine,
      VirtualClock clock,
      Function<T, TaskCost> costs,
      PieceModel<T> pieces,
      List<VirtualRank<T>> ranks) {}

  final World<T> world;
  final int rank;
  final Scheduler<T> scheduler;
  final OpenSplits<T> splits;
  final @Nullable EarlyBird<T> earlyBird;
  final VirtualLink<T> link;

  /** Those that were last at work come first, and may still be awake. */
  private final Deque<Integer> parked = new ArrayDeque<>();

  private final long[] awakeUntilNanos;
  private final Map<PendingTask<T>, VirtualTask<T>> running = new HashMap<>();
  private int waking;
  private long interruptedNanos;

  VirtualRank(World<T> world, int rank, SchedulerParts<T> parts) {
    this.world = world;
    this.rank = rank;
    scheduler = parts.scheduler();
    splits = parts.splits();
    earlyBird = parts.earlyBird();
    link = new VirtualLink<>(this);
    awakeUntilNanos = new long[world.machine().options().workers()];
    for (int worker = 0; worker < awakeUntilNanos.length; worker++) {
      parked.add(worker);
    }
  }

  /** Follows any step of the scheduler: wakes workers for new work, and sends new messages. */
  void dispatch() {
    while (!parked.isEmpty() && splits.available() > waking) {
      int worker = parked.remove();
      expect(worker, world.machine().overheads().startDelayNanos(isAwake(worker)));
    }
    link.send();
  }

  boolean hasIdleCore() {
    return !parked.isEmpty();
  }

  /** Keeps a parked worker from its core. Returns the way to hand that back. */
  Runnable lendIdleCore() {
    int worker = parked.removeLast();
    return () -> parked.addLast(worker);
  }

  /**
   * Another thread runs at once. Unless a core is idle, the next worker to end a task loses the
   * time.
   */
  void interrupt(long nanos) {
    if (!hasIdleCore()) {
      interruptedNanos += nanos;
    }
  }

  private boolean isAwake(int worker) {
    return world.clock().nanos() < awakeUntilNanos[worker];
  }

  /** The worker will look for work after a while. */
  private void expect(int worker, long delayNanos) {
    waking++;
    world.clock().after(delayNanos, () -> look(worker));
  }

  private void look(int worker) {
    waking--;
    if (link.codecThreads.takeCore(() -> expect(worker, 0))) {
      dispatch();
      return;
    }
    Split.Part<T> part = splits.take(worker);
    PendingTask<T> pending = part == null ? scheduler.take(worker) : null;
    if (part != null) {
      requireNonNull(running.get(part.split().pending())).help(part, worker);
    } else if (pending != null) {
      var task = new VirtualTask<>(this, pending, worker);
      running.put(pending, task);
      task.proceed();
    } else if (isAwake(worker)) {
      parked.addFirst(worker);
    } else {
      parked.addLast(worker);
    }
    dispatch();
  }

  void taskEnded(PendingTask<T> pending, int worker) {
    running.remove(pending);
    long taskNanos = world.machine().overheads().taskNanos();
    if (interruptedNanos == 0) {
      expect(worker, taskNanos);
    } else {
      world.clock().after(interruptedNanos, () -> expect(worker, taskNanos));
      interruptedNanos = 0;
    }
    dispatch();
  }

  void partEnded(int worker) {
    awakeUntilNanos[worker] = world.clock().nanos() + Split.LINGER_NANOS;
    expect(worker, world.machine().overheads().shareNanos());
  }

  RunTotals finish() {
    String unfinished = scheduler.report().unfinished();
    if (!unfinished.isEmpty()) {
      throw new IllegalStateException("the graph can never finish: " + unfinished);
    }
    return RunTotals.of(scheduler, link.bytesSent());
  }
}
