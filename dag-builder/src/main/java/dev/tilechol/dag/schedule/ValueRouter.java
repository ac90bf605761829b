package dev.tilechol.dag.schedule;

import static java.util.Objects.requireNonNull;

import dev.tilechol.dag.graph.Flows;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.dag.remote.Budget;
import dev.tilechol.dag.remote.Header;
import dev.tilechol.dag.remote.Message;
import dev.tilechol.dag.remote.Offer;
import dev.tilechol.dag.remote.Pace;
import dev.tilechol.dag.remote.Payload;
import dev.tilechol.dag.remote.Publisher;
import dev.tilechol.dag.remote.ValueId;
import dev.tilechol.dag.remote.ValueReceiver;
import dev.tilechol.dag.remote.ValueSender;
import dev.tilechol.instrumentation.recording.ChainPath;
import dev.tilechol.instrumentation.recording.Recorder;
import dev.tilechol.instrumentation.recording.Transfer;
import dev.tilechol.instrumentation.time.Clock;
import java.util.List;

/** Hands each value to its consumers: to this rank's tasks, and through the protocol to others. */
final class ValueRouter<T> implements ValueReceiver.Recipient<T> {
  final ValueSender<T> outbox;
  final ValueReceiver<T> inbox;
  final Budget<T> budget;
  final Dependencies<T> dependencies;
  private final TaskGraph<T> graph;
  private final Flows flows;
  private final Policy policy;
  private final Recorder recorder;
  private final Publisher<T> publisher;

  ValueRouter(
      TaskGraph<T> graph,
      Policy policy,
      Recorder recorder,
      ReadyQueue<T> ready,
      ValueSender<T> outbox,
      Publisher<T> publisher,
      Clock clock) {
    this.graph = graph;
    this.policy = policy;
    this.recorder = recorder;
    flows = new Flows(graph);
    this.outbox = outbox;
    this.publisher = publisher;
    budget = new Budget<>(outbox, policy.budgetBytes(), policy.workers(), clock);
    inbox = new ValueReceiver<>(outbox, budget, this, clock);

    dependencies = new Dependencies<>(graph, policy, recorder, ready, budget);
  }

  /** Hands on a value that a task of this rank has finished. */
  void finished(T producer, int flow, Payload payload, ChainPath path, Consumers<T> consumers) {
    List<Integer> ranks = consumers.ranksFrom(policy.rank());
    if (!ranks.isEmpty()) {
      long priority = policy.effective(consumers.remotePriority);
      var finish = new Header.Finish(payload.pieces().size(), path);
      var header = new Header<>(producer, flow, payload.bytes(), priority, finish);
      publisher.publish(header, payload, ranks, linkOf(producer));
    }
    var value =
        new Value<>(new ValueId<>(producer, flow), payload, consumers.local.size(), () -> {});
    for (T task : consumers.local) {
      dependencies.deliver(task, value, path, false);
    }
  }

  void receive(int source, Message<T> message) {
    switch (message) {
      case Message.Activate<T> activate -> inbox.announced(source, activate);
      case Message.Get<T> get -> outbox.answer(source, get);
      case Message.Put<T> put -> inbox.received(source, put);
      case Message.Idle<T> _, Message.End<T> _, Message.Cancel<T> _ ->
          throw new IllegalArgumentException("only the driver acts on " + message);
    }
  }

  @Override
  public ValueReceiver.Local<T> consumers(Header<T> header, List<Integer> onward) {
    Consumers<T> consumers =
        Consumers.of(graph, flows, header.producer(), policy.rank()).get(header.flow());
    return new ValueReceiver.Local<>(
        consumers.local, policy.effective(consumers.priorityWith(onward)));
  }

  @Override
  public void offered(Offer<T> offer) {
    for (T consumer : offer.consumers()) {
      dependencies.offered(consumer, offer);
    }
  }

  @Override
  public void arrived(Offer<T> offer, Payload payload, Transfer transfer, Runnable released) {
    Header<T> header = offer.header();
    ChainPath path = recorder.received(requireNonNull(header.finish()).path(), transfer);
    var id = new ValueId<>(header.producer(), header.flow());
    var value = new Value<>(id, payload, offer.consumers().size(), released);
    for (T task : offer.consumers()) {
      dependencies.deliver(task, value, path, true);
    }
  }

  Pace linkOf(T producer) {
    return policy.linkAt(graph.stage(producer));
  }
}
