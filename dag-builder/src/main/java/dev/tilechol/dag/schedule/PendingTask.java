package dev.tilechol.dag.schedule;

import dev.tilechol.dag.remote.IncomingValue;
import dev.tilechol.dag.remote.Payload;
import dev.tilechol.dag.remote.ValueId;
import dev.tilechol.instrumentation.recording.TaskRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The state of one task, from its first input to its end. */
public final class PendingTask<T> {
  private final T task;
  private final TaskRecord record;
  final long priority;

  /** The inputs that have not arrived, and those of them that have not even been offered. */
  int missing;

  int unannounced;

  final List<IncomingValue<T>> offers = new ArrayList<>();
  final List<InputValue<T>> inputs = new ArrayList<>(0);

  /** Orders the ready tasks of one priority. */
  long readySequence;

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

  /** The priority by which it is scheduled. */
  public long priority() {
    return priority;
  }

  /** A table of a ready task's inputs. Its worker makes it, so that the lock does not wait. */
  public Map<ValueId<T>, Payload> inputsById() {
    Map<ValueId<T>, Payload> table = HashMap.newHashMap(inputs.size());
    for (InputValue<T> value : inputs) {
      table.put(value.id, value.payload);
    }
    return table;
  }

  void releaseInputs() {
    inputs.forEach(InputValue::used);
    inputs.clear();
  }
}
