package dev.tilechol.dag.run;

import dev.tilechol.dag.graph.Flows;
import dev.tilechol.dag.graph.TaskContext;
import dev.tilechol.dag.remote.Payload;
import dev.tilechol.dag.schedule.TaskCost;
import dev.tilechol.instrumentation.recording.TaskRecord;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Map;
import java.util.TreeMap;

/** Times one task and its parts, for a trace from which the run can be replayed. */
final class CostMeter {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private final int owner;
  private final long startCpuNanos = cpuNanos();
  private final long startNanos = System.nanoTime();
  private long splitStartNanos;
  private long insideSplitsNanos;
  private int splits;
  private long partNanos;
  private long spanNanos;
  private double partsTimesNanos;

  // Parts add to these under this meter's lock; the task's worker reads them after the join.
  private long sumNanos;
  private long longestNanos;
  private long helperCpuNanos;

  CostMeter(int owner) {
    this.owner = owner;
  }

  /** Returns the given part, timed. */
  TaskContext.Part splitStarted(TaskContext.Part part) {
    splitStartNanos = System.nanoTime();
    sumNanos = 0;
    longestNanos = 0;
    return (index, worker) -> {
      long cpu = worker == owner ? 0 : cpuNanos();
      long start = System.nanoTime();
      part.run(index, worker);
      add(System.nanoTime() - start, worker == owner ? 0 : cpuNanos() - cpu);
    };
  }

  private synchronized void add(long nanos, long cpuNanos) {
    sumNanos += nanos;
    longestNanos = Math.max(longestNanos, nanos);
    helperCpuNanos += cpuNanos;
  }

  void splitEnded(int parts) {
    if (parts > 1) {
      insideSplitsNanos += System.nanoTime() - splitStartNanos;
      splits++;
      partNanos += sumNanos;
      spanNanos += longestNanos;
      partsTimesNanos += (double) parts * (double) sumNanos;
    }
  }

  /** Ends the measurement, and adds it to the task's entry. */
  void note(TaskRecord record, Flows flows, Map<Integer, Payload> outputs) {
    long serialNanos = System.nanoTime() - startNanos - insideSplitsNanos;
    record.note(TaskCost.CPU_NOTE, cpuNanos() - startCpuNanos + helperCpuNanos);
    Map<String, Long> bytes = new TreeMap<>();
    outputs.forEach((flow, payload) -> bytes.put(flows.get(flow).name(), payload.bytes()));
    int width = (int) Math.round(partsTimesNanos / (double) Math.max(1, partNanos));
    new TaskCost(serialNanos, splits, width, partNanos, spanNanos, 0, bytes).note(record);
  }

  private static long cpuNanos() {
    return THREADS.isCurrentThreadCpuTimeSupported() ? THREADS.getCurrentThreadCpuTime() : 0;
  }
}
