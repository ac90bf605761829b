package dev.tilechol.dag.schedule;

import dev.tilechol.dag.graph.Flows;
import dev.tilechol.dag.graph.TaskClasses;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.dag.remote.FetchBudget;
import dev.tilechol.dag.remote.IncomingValue;
import dev.tilechol.instrumentation.recording.CriticalPathEstimate;
import dev.tilechol.instrumentation.recording.Recorder;
import dev.tilechol.instrumentation.recording.TaskRecord;
import java.util.HashMap;
import java.util.Map;

/** A rank's tasks that have some of their inputs. Each moves to the ready queue with its last. */
final class Dependencies<T> {
  private final TaskGraph<T> graph;
  private final TaskClasses<T> classes;
  private final SchedulerSettings settings;
  private final Recorder recorder;
  private final ReadyQueue<T> ready;
  private final FetchBudget<T> budget;
  private final Map<T, PendingTask<T>> waiting = new HashMap<>();

  Dependencies(
      TaskGraph<T> graph,
      SchedulerSettings settings,
      Recorder recorder,
      ReadyQueue<T> ready,
      FetchBudget<T> budget) {
    this.graph = graph;
    this.settings = settings;
    this.recorder = recorder;
    this.ready = ready;
    this.budget = budget;
    classes = TaskClasses.of(graph.taskType());
  }

  /** Makes a task ready that has no inputs. */
  void start(T source) {
    makeReady(newPending(source, 0));
  }

  /** One of the task's inputs can be fetched from another rank. */
  void offered(T task, IncomingValue<T> incoming) {
    PendingTask<T> pending = pendingOf(task);
    pending.offers.add(incoming);
    announce(pending);
  }

  /**
   * One of the task's inputs is here.
   *
   * @param wasOffered whether {@link #offered} has been called for it
   */
  void deliver(T task, InputValue<T> value, CriticalPathEstimate path, boolean wasOffered) {
    boolean ordersOnly = value.id.flow() == Flows.ORDER;
    PendingTask<T> pending = pendingOf(task);
    pending.record().input(path, ordersOnly);
    if (!ordersOnly) {
      pending.inputs.add(value);
    }
    if (!wasOffered) {
      announce(pending);
    }
    if (--pending.missing == 0) {
      waiting.remove(task);
      makeReady(pending);
    }
  }

  private void announce(PendingTask<T> pending) {
    if (--pending.unannounced == 0) {
      for (IncomingValue<T> incoming : pending.offers) {
        budget.need(incoming);
      }
      pending.offers.clear();
    }
  }

  private PendingTask<T> pendingOf(T task) {
    PendingTask<T> pending = waiting.get(task);
    if (pending == null) {
      int inputs = graph.inputCount(task);
      if (inputs == 0) {
        throw new IllegalStateException(task + " is given an input, and states none");
      }
      pending = newPending(task, inputs);
      waiting.put(task, pending);
    }
    return pending;
  }

  private PendingTask<T> newPending(T task, int inputs) {
    long priority = graph.priority(task);
    TaskRecord record = recorder.known(classes.classOf(task), priority, graph.weight(task));
    record.placeAt(graph.level(task));
    if (recorder.tracing()) {
      record.identify(classes.indices(task));
    }
    return new PendingTask<>(task, settings.effective(priority), inputs, record);
  }

  private void makeReady(PendingTask<T> pending) {
    recorder.ready(pending.record());
    ready.add(pending);
  }

  /** Names the most urgent task that still waits; empty if none does. */
  String describeWaiting() {
    PendingTask<T> first = null;
    for (PendingTask<T> pending : waiting.values()) {
      first = first == null || pending.priority > first.priority ? pending : first;
    }
    return first == null ? "" : "; " + first.task() + " lacks " + first.missing + " of its inputs";
  }
}
