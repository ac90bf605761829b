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

/**
 * Times one task and its parts, for a trace from which the run can be replayed. It reads each
 * thread's processor clock, so that a part that lost its core does not pass for a long one.
 */
final class CostMeter {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final boolean HAS_CPU_CLOCK =
      THREADS.isCurrentThreadCpuTimeSupported() && THREADS.isThreadCpuTimeEnabled();

  /** One stretch of work on one thread. */
  private static final class Stretch {
    private final long wallStart = System.nanoTime();
    private final long cpuStart = cpuClock();

    long cpuNanos() {
      return cpuClock() - cpuStart;
    }

    long wallNanos() {
      return System.nanoTime() - wallStart;
    }
  }

  // Parts and the task's own worker take turns at these, under this meter's lock.
  private Stretch serial = new Stretch();
  private long serialNanos;
  private int splits;
  private long partNanos;
  private double partsTimesNanos;
  private long spanNanos;
  private long longestPartNanos;
  private long wallNanos;

  /** A split into several parts starts. Returns the given part, timed. */
  synchronized TaskContext.Part splitStarted(int parts, TaskContext.Part part) {
    endSerial();
    return (index, worker) -> {
      var stretch = new Stretch();
      part.run(index, worker);
      addPart(parts, stretch.cpuNanos(), stretch.wallNanos());
    };
  }

  private synchronized void addPart(int parts, long cpu, long wall) {
    partNanos += cpu;
    partsTimesNanos += (double) parts * (double) cpu;
    longestPartNanos = Math.max(longestPartNanos, cpu);
    wallNanos += wall;
  }

  synchronized void splitEnded() {
    splits++;
    spanNanos += longestPartNanos;
    longestPartNanos = 0;
    serial = new Stretch();
  }

  private void endSerial() {
    serialNanos += serial.cpuNanos();
    wallNanos += serial.wallNanos();
  }

  /** Ends the measurement, and adds it to the task's entry. */
  synchronized void note(TaskRecord record, Flows flows, Map<Integer, Payload> outputs) {
    endSerial();
    Map<String, Long> bytes = new TreeMap<>();
    outputs.forEach((flow, payload) -> bytes.put(flows.get(flow).name(), payload.bytes()));
    int width = (int) Math.round(partsTimesNanos / (double) Math.max(1, partNanos));
    new TaskCost(serialNanos, splits, width, partNanos, spanNanos, 0, bytes).note(record);
    record.note(TaskCost.WALL_NOTE, wallNanos);
  }

  private static long cpuClock() {
    return HAS_CPU_CLOCK ? THREADS.getCurrentThreadCpuTime() : System.nanoTime();
  }
}
