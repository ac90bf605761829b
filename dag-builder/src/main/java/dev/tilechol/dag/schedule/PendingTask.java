package dev.tilechol.dag.schedule;

import dev.tilechol.dag.remote.Offer;
import dev.tilechol.dag.remote.Payload;
import dev.tilechol.instrumentation.recording.TaskRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The state of one task, from its first input to its end. */
public final class PendingTask<T> implements Work<T> {
  private final T task;
  private final TaskRecord record;
  final long priority;

  /** The inputs that have not arrived, and those of them that have not even been offered. */
  int missing;

  int unannounced;

  final List<Offer<T>> offers = new ArrayList<>();
  private final Map<Integer, Map<T, Value>> inputsByFlow = new HashMap<>();

  PendingTask(T task, long priority, int inputs, TaskRecord record) {
    this.task = task;
    this.priority = priority;
    this.record = record;
    missing = inputs;
    unannounced = inputs;
  }

  public T task() {
    return task;
  }

  public TaskRecord record() {
    return record;
  }

  /** The value that came from the producer on the numbered flow, if there is such an edge. */
  public @Nullable Payload input(T producer, int flow) {
    Value value = inputsByFlow.getOrDefault(flow, Map.of()).get(producer);
    return value == null ? null : value.payload;
  }

  void keep(T producer, int flow, Value value) {
    inputsByFlow.computeIfAbsent(flow, _ -> new HashMap<>()).put(producer, value);
  }

  void releaseInputs() {
    for (Map<T, Value> inputs : inputsByFlow.values()) {
      for (Value value : inputs.values()) {
        value.used();
      }
    }
    inputsByFlow.clear();
  }
}
