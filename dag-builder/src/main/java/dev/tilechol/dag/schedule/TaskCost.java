package dev.tilechol.dag.schedule;

import dev.tilechol.instrumentation.recording.TaskRecord;
import java.util.Map;
import java.util.TreeMap;

/**
 * A task's processor time, whichever workers run it. A trace holds one for each task, with no
 * planted slowdown and no wait for helpers in it, and a simulation runs from them.
 *
 * @param serialNanos the time outside its splits
 * @param splits how often it split into more than one part
 * @param width the mean number of parts in those splits, weighted by their time
 * @param partNanos the time of all those parts together
 * @param spanNanos the sum of each split's longest part: their time on any number of workers
 * @param outputBytes the size of each of its values, by the name of the flow
 */
public record TaskCost(
    long serialNanos,
    int splits,
    int width,
    long partNanos,
    long spanNanos,
    long flops,
    Map<String, Long> outputBytes) {
  /** The note of a task's work by the clock on the wall, with pauses and waits for a core. */
  public static final String WALL_NOTE = "wall_ns";

  private static final String SERIAL = "serial_ns";
  private static final String SPLITS = "splits";
  private static final String WIDTH = "width";
  private static final String PARTS = "parts_ns";
  private static final String SPAN = "span_ns";
  private static final String BYTES = "bytes_";

  /**
   * Reads what {@link #note} wrote.
   *
   * @throws IllegalArgumentException if the notes hold no cost
   */
  public static TaskCost fromNotes(Map<String, Long> notes, long flops) {
    Long serial = notes.get(SERIAL);
    if (serial == null) {
      throw new IllegalArgumentException("a task has no " + SERIAL);
    }
    Map<String, Long> outputBytes = new TreeMap<>();
    notes.forEach(
        (key, value) -> {
          if (value < 0) {
            throw new IllegalArgumentException("a task has a negative " + key);
          }
          if (key.startsWith(BYTES)) {
            outputBytes.put(key.substring(BYTES.length()), value);
          }
        });
    return new TaskCost(
        serial,
        Math.clamp(notes.getOrDefault(SPLITS, 0L), 0, Integer.MAX_VALUE),
        Math.clamp(notes.getOrDefault(WIDTH, 1L), 1, Integer.MAX_VALUE),
        notes.getOrDefault(PARTS, 0L),
        notes.getOrDefault(SPAN, 0L),
        flops,
        outputBytes);
  }

  /** Adds this cost to a task's entry in the trace. */
  public void note(TaskRecord record) {
    record.note(SERIAL, serialNanos);
    if (splits > 0) {
      record.note(SPLITS, splits);
      record.note(WIDTH, width);
      record.note(PARTS, partNanos);
      record.note(SPAN, spanNanos);
    }
    outputBytes.forEach((flow, bytes) -> record.note(BYTES + flow, bytes));
  }

  /** The task's time on one worker. */
  public long workNanos() {
    return serialNanos + partNanos;
  }

  /** The same task on a machine where everything takes {@code factor} times as long. */
  public TaskCost slowed(double factor) {

    return new TaskCost(
        Math.round(factor * (double) serialNanos),
        splits,
        width,
        Math.round(factor * (double) partNanos),
        Math.round(factor * (double) spanNanos),
        flops,
        outputBytes);
  }
}
