package dev.tilechol.dag.schedule;

import static java.util.Objects.requireNonNull;

import dev.tilechol.dag.graph.Flows;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.dag.remote.FetchBudget;
import dev.tilechol.dag.remote.IncomingValue;
import dev.tilechol.dag.remote.LinkEstimate;
import dev.tilechol.dag.remote.Message;
import dev.tilechol.dag.remote.Payload;
import dev.tilechol.dag.remote.Publisher;
import dev.tilechol.dag.remote.ValueHeader;
import dev.tilechol.dag.remote.ValueId;
import dev.tilechol.dag.remote.ValueReceiver;
import dev.tilechol.dag.remote.ValueSender;
import dev.tilechol.instrumentation.recording.CriticalPathEstimate;
import dev.tilechol.instrumentation.recording.Recorder;
import dev.tilechol.instrumentation.recording.Transfer;
import dev.tilechol.instrumentation.time.Clock;
import java.util.List;

/** Hands each value to its consumers: to this rank's tasks, and through the protocol to others. */
final class ValueRouter<T> implements ValueReceiver.Recipient<T> {
  final ValueSender<T> sender;
  final ValueReceiver<T> receiver;
  final FetchBudget<T> budget;
  final Dependencies<T> dependencies;
  private final TaskGraph<T> graph;
  private final Flows flows;
  private final SchedulerSettings settings;
  private final Recorder recorder;
  private final Publisher<T> publisher;

  ValueRouter(
      TaskGraph<T> graph,
      SchedulerSettings settings,
      Recorder recorder,
      ReadyQueue<T> ready,
      ValueSender<T> sender,
      Publisher<T> publisher,
      Clock clock) {
    this.graph = graph;
    this.settings = settings;
    this.recorder = recorder;
    flows = new Flows(graph);
    this.sender = sender;
    this.publisher = publisher;
    budget = new FetchBudget<>(sender, settings.budgetBytes(), settings.workers(), clock);
    receiver = new ValueReceiver<>(sender, budget, this, clock);

    dependencies = new Dependencies<>(graph, settings, recorder, ready, budget);
  }

  /** Hands on a value that a task of this rank has finished. */
  void finished(
      T producer, int flow, Payload payload, CriticalPathEstimate path, Consumers<T> consumers) {
    List<Integer> ranks = consumers.ranksFrom(settings.rank());
    if (!ranks.isEmpty()) {
      long priority = settings.effective(consumers.remotePriority);
      var finish = new ValueHeader.Finish(payload.pieces().size(), path);
      var header = new ValueHeader<>(producer, flow, payload.bytes(), priority, finish);
      publisher.publish(header, payload, ranks, linkOf(producer));
    }
    var value =
        new InputValue<>(new ValueId<>(producer, flow), payload, consumers.local.size(), () -> {});
    for (T task : consumers.local) {
      dependencies.deliver(task, value, path, false);
    }
  }

  void receive(int source, Message<T> message) {
    switch (message) {
      case Message.Activate<T> activate -> receiver.announced(source, activate);
      case Message.Get<T> get -> sender.answer(source, get);
      case Message.Put<T> put -> receiver.received(source, put);
      case Message.Idle<T> _, Message.End<T> _, Message.Cancel<T> _ ->
          throw new IllegalArgumentException("only the driver acts on " + message);
    }
  }

  @Override
  public ValueReceiver.Local<T> consumers(ValueHeader<T> header, List<Integer> onward) {
    Consumers<T> consumers =
        Consumers.of(graph, flows, header.producer(), settings.rank()).get(header.flow());
    return new ValueReceiver.Local<>(
        consumers.local, settings.effective(consumers.priorityWith(onward)));
  }

  @Override
  public void offered(IncomingValue<T> incoming) {
    for (T consumer : incoming.consumers()) {
      dependencies.offered(consumer, incoming);
    }
  }

  @Override
  public void arrived(
      IncomingValue<T> incoming, Payload payload, Transfer transfer, Runnable released) {
    ValueHeader<T> header = incoming.header();
    CriticalPathEstimate path = recorder.received(requireNonNull(header.finish()).path(), transfer);
    var id = new ValueId<>(header.producer(), header.flow());
    var value = new InputValue<>(id, payload, incoming.consumers().size(), released);
    for (T task : incoming.consumers()) {
      dependencies.deliver(task, value, path, true);
    }
  }

  LinkEstimate linkOf(T producer) {
    return settings.linkAt(graph.stage(producer));
  }
}
