package dev.tilechol.instrumentation.recording;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is measured of one task, from its first input to its end. */
public final class TaskRecord {
  private static final int[] NO_INDICES = {};
  private static final long[] NO_PRODUCERS = {};

  final long id;
  final int taskClass;
  final long priority;
  final double weight;
  volatile int level;
  private final boolean traced;

  // Inputs write these under this record's lock. The runtime orders the last input before the
  // task is ready, and from then on only the recorder touches them, under its own lock.
  private long longest;
  private long longestWithTransfers;
  private long urgent = CriticalPathEstimate.NO_CHAIN;
  private long urgentWithTransfers = CriticalPathEstimate.NO_CHAIN;
  private long[] producers = NO_PRODUCERS;
  private int inputs;
  @Nullable CriticalPathEstimate lastInput;
  long lastDataNanos = Long.MIN_VALUE;

  long readyNanos;
  long startNanos;
  long overtakenNanos;
  @Nullable IdleInterval endedWhileHeld;

  private int[] indices = NO_INDICES;
  private @Nullable Map<String, Long> notes;

  TaskRecord(long id, int taskClass, long priority, double weight, boolean traced) {
    this.id = id;
    this.taskClass = taskClass;
    this.priority = priority;
    this.weight = weight;
    this.traced = traced;
  }

  /** Says on which of the graph's levels the task lies, before it starts. */
  public void placeAt(int taskLevel) {
    level = taskLevel;
  }

  /** Gives the task's indices, for the trace. */
  public synchronized void identify(int[] taskIndices) {
    indices = taskIndices.clone();
  }

  /** Adds a figure to the task's entry in the trace, if there is one. */
  public synchronized void note(String key, long value) {
    if (traced) {
      if (notes == null) {
        notes = new LinkedHashMap<>();
      }
      notes.put(key, value);
    }
  }

  /**
   * Records a satisfied input.
   *
   * @param orderOnly whether the edge carries no data, and only keeps the task from running early
   */
  public synchronized void input(CriticalPathEstimate path, boolean orderOnly) {
    longest = Math.max(longest, path.longest);
    longestWithTransfers = Math.max(longestWithTransfers, path.longestWithTransfers);
    if (priority >= path.urgentPriority) {
      urgent = Math.max(urgent, path.urgent);
      urgentWithTransfers = Math.max(urgentWithTransfers, path.urgentWithTransfers);
    }
    long arrived = path.history.endNanos();
    if (lastInput == null || arrived > lastInput.history.endNanos()) {
      lastInput = path;
    }
    if (!orderOnly) {
      lastDataNanos = Math.max(lastDataNanos, arrived);
    }
    if (traced) {
      if (inputs == producers.length) {
        producers = Arrays.copyOf(producers, Math.max(4, 2 * inputs));
      }
      producers[inputs++] = path.producer;
    }
  }

  /** What the chain of last inputs did until the task was ready. */
  ChainHistory history() {
    return lastInput == null
        ? ChainHistory.from(readyNanos)
        : lastInput.history.then(Counter.IDLE_SCHEDULER.index(), readyNanos);
  }

  /** The path that the task's outputs carry. */
  CriticalPathEstimate extend(long endNanos, long urgentPriority) {
    long duration = endNanos - startNanos;
    boolean source = lastInput == null;
    return new CriticalPathEstimate(
        id,
        longest + duration,
        longestWithTransfers + duration,
        source ? duration : CriticalPathEstimate.plus(urgent, duration),
        source ? duration : CriticalPathEstimate.plus(urgentWithTransfers, duration),
        urgentPriority,
        overtakenNanos,
        history()
            .then(Counter.IDLE_QUEUED.index(), startNanos)
            .then(Counter.OfClass.IDLE_AWAITING.index(taskClass), endNanos));
  }

  synchronized Log.Task entry(int worker, long endNanos, long flops) {
    return new Log.Task(
        id,
        taskClass,
        indices,
        worker,
        readyNanos,
        startNanos,
        endNanos,
        flops,
        Arrays.stream(producers, 0, inputs).sorted().distinct().toArray(),
        notes == null ? Map.of() : notes);
  }
}
