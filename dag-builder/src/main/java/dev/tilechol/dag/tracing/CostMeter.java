package dev.tilechol.dag.tracing;

import dev.tilechol.dag.graph.Flows;
import dev.tilechol.dag.graph.TaskContext;
import dev.tilechol.dag.remote.Payload;
import dev.tilechol.dag.schedule.TaskCost;
import dev.tilechol.instrumentation.recording.TaskRecord;
import java.util.Map;
import java.util.TreeMap;

/**
 * Times one task and its parts, for a trace from which the run can be replayed. It reads each
 * thread's processor clock, so that a part that lost its core does not pass for a long one.
 */
public final class CostMeter {
  private final Thread owner = Thread.currentThread();
  private final ThreadTime ownTime = new ThreadTime();

  // Parts and the task's own worker take turns at these, under this meter's lock.
  private boolean helped;
  private long serialNanos;
  private int splits;
  private long partNanos;
  private double partsTimesNanos;
  private long spanNanos;
  private long longestPartNanos;
  private long wallNanos;

  /** A split into several parts starts. Returns the given part, timed. */
  public synchronized TaskContext.Part splitStarted(int parts, TaskContext.Part part) {
    addSerial(ownTime.lap());
    return (index, worker) -> {
      boolean own = Thread.currentThread().equals(owner);
      ThreadTime time = own ? ownTime : new ThreadTime();
      part.run(index, worker);
      addPart(parts, time.lap(), own);
    };
  }

  private synchronized void addPart(int parts, ThreadTime.Lap lap, boolean own) {
    helped |= !own;
    partNanos += lap.cpuNanos();
    partsTimesNanos += (double) parts * (double) lap.cpuNanos();
    longestPartNanos = Math.max(longestPartNanos, lap.cpuNanos());
    wallNanos += lap.wallNanos();
  }

  public synchronized void splitEnded() {
    splits++;
    spanNanos += longestPartNanos;
    longestPartNanos = 0;
    if (helped) {
      // The wait for helpers is no part of the cost.
      ownTime.exactLap();
      helped = false;
    }
  }

  private void addSerial(ThreadTime.Lap lap) {
    serialNanos += lap.cpuNanos();
    wallNanos += lap.wallNanos();
  }

  /** Ends the measurement, and adds it to the task's entry. */
  public synchronized void note(TaskRecord record, Flows flows, Map<Integer, Payload> outputs) {
    addSerial(ownTime.exactLap());
    Map<String, Long> bytes = new TreeMap<>();
    outputs.forEach((flow, payload) -> bytes.put(flows.get(flow).name(), payload.bytes()));
    int width = (int) Math.round(partsTimesNanos / (double) Math.max(1, partNanos));
    new TaskCost(serialNanos, splits, width, partNanos, spanNanos, 0, bytes).note(record);
    record.note(TaskCost.WALL_NOTE, wallNanos);
  }
}
