package dev.tilechol.dag.schedule;

import dev.tilechol.dag.graph.Flows;
import dev.tilechol.dag.graph.TaskClasses;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.dag.remote.Budget;
import dev.tilechol.dag.remote.Offer;
import dev.tilechol.instrumentation.recording.ChainPath;
import dev.tilechol.instrumentation.recording.Recorder;
import dev.tilechol.instrumentation.recording.TaskRecord;
import java.util.HashMap;
import java.util.Map;

/** A rank's tasks that have some of their inputs. Each moves to the ready queue with its last. */
final class Dependencies<T> {
  private final TaskGraph<T> graph;
  private final TaskClasses<T> classes;
  private final Policy policy;
  private final Recorder recorder;
  private final ReadyQueue<T> ready;
  private final Budget<T> budget;
  private final Map<T, PendingTask<T>> waiting = new HashMap<>();

  Dependencies(
      TaskGraph<T> graph, Policy policy, Recorder recorder, ReadyQueue<T> ready, Budget<T> budget) {
    this.graph = graph;
    this.policy = policy;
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
  void offered(T task, Offer<T> offer) {
    PendingTask<T> ticket = pendingOf(task);
    ticket.offers.add(offer);
    announce(ticket);
  }

  /**
   * One of the task's inputs is here.
   *
   * @param wasOffered whether {@link #offered} has been called for it
   */
  void deliver(T task, Value<T> value, ChainPath path, boolean wasOffered) {
    boolean ordersOnly = value.id.flow() == Flows.ORDER;
    PendingTask<T> ticket = pendingOf(task);
    ticket.record().input(path, ordersOnly);
    if (!ordersOnly) {
      ticket.inputs.add(value);
    }
    if (!wasOffered) {
      announce(ticket);
    }
    if (--ticket.missing == 0) {
      waiting.remove(task);
      makeReady(ticket);
    }
  }

  private void announce(PendingTask<T> ticket) {
    if (--ticket.unannounced == 0) {
      for (Offer<T> offer : ticket.offers) {
        budget.need(offer);
      }
      ticket.offers.clear();
    }
  }

  private PendingTask<T> pendingOf(T task) {
    PendingTask<T> ticket = waiting.get(task);
    if (ticket == null) {
      int inputs = graph.inputCount(task);
      if (inputs == 0) {
        throw new IllegalStateException(task + " is given an input, and states none");
      }
      ticket = newPending(task, inputs);
      waiting.put(task, ticket);
    }
    return ticket;
  }

  private PendingTask<T> newPending(T task, int inputs) {
    long priority = graph.priority(task);
    TaskRecord record = recorder.known(classes.classOf(task), priority, graph.weight(task));
    if (recorder.tracing()) {
      record.identify(classes.indices(task));
    }
    return new PendingTask<>(task, policy.effective(priority), inputs, record);
  }

  private void makeReady(PendingTask<T> ticket) {
    recorder.ready(ticket.record());
    ready.add(ticket);
  }

  /** Names the most urgent task that still waits; empty if none does. */
  String describeWaiting() {
    PendingTask<T> first = null;
    for (PendingTask<T> ticket : waiting.values()) {
      first = first == null || ticket.priority > first.priority ? ticket : first;
    }
    return first == null ? "" : "; " + first.task() + " lacks " + first.missing + " of its inputs";
  }
}
