package dev.tilechol.dag.schedule;

import dev.tilechol.dag.graph.Flows;
import dev.tilechol.dag.graph.TaskClasses;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.dag.remote.Header;
import dev.tilechol.dag.remote.Inbox;
import dev.tilechol.dag.remote.Message;
import dev.tilechol.dag.remote.Outbox;
import dev.tilechol.dag.remote.Payload;
import dev.tilechol.instrumentation.recording.ChainPath;
import dev.tilechol.instrumentation.recording.RankShape;
import dev.tilechol.instrumentation.recording.Recorder;
import dev.tilechol.instrumentation.recording.RecorderOptions;
import dev.tilechol.instrumentation.recording.Transfer;
import dev.tilechol.instrumentation.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One rank's share of one run of a graph, as steps that its driver takes. The driver supplies the
 * workers and the network, and one lock around every call but {@link #complete}.
 */
public final class RankRun<T> {
  /** A task that has run, and whose values have yet to be handed on. */
  public static final class Completion<T> {
    private final Ticket<T> ticket;
    private final List<Consumers<T>> consumers;
    private Map<Integer, Payload> outputs;
    private final ChainPath path;

    private Completion(
        Ticket<T> ticket,
        List<Consumers<T>> consumers,
        Map<Integer, Payload> outputs,
        ChainPath path) {
      this.ticket = ticket;
      this.consumers = consumers;
      this.outputs = outputs;
      this.path = path;
    }
  }

  /** This rank's tasks, found in one pass over all. */
  private static final class Census<T> implements Consumer<T> {
    final TaskGraph<T> graph;
    final Policy policy;
    final List<T> sources = new ArrayList<>();
    long tasks;
    double weight;

    Census(TaskGraph<T> graph, Policy policy) {
      this.graph = graph;
      this.policy = policy;
    }

    @Override
    public void accept(T task) {
      int owner = graph.owner(task);
      if (owner < 0 || owner >= policy.ranks()) {
        throw new IllegalArgumentException(
            task + " has the owner " + owner + " of " + policy.ranks());
      }
      if (owner == policy.rank()) {
        tasks++;
        weight += graph.weight(task);
        if (Dependencies.countInputs(graph, task) == 0) {
          sources.add(task);
        }
      }
    }
  }

  private final TaskGraph<T> graph;
  private final Flows flows;
  private final Policy policy;
  private final Recorder recorder;
  private final ReadyQueue<T> ready;
  private final Outbox<T> outbox;
  private final Inbox<T> inbox;
  private final Dependencies<T> dependencies;
  private final long tasks;
  private long finished;
  private int running;
  private long messagesReceived;

  /** Starts the run: the tasks without inputs are ready. */
  public RankRun(TaskGraph<T> graph, Policy policy, Clock clock, RecorderOptions recording) {
    this.graph = graph;
    this.policy = policy;
    flows = new Flows(graph);
    var census = new Census<>(graph, policy);
    graph.tasks(census);
    tasks = census.tasks;
    List<String> names = TaskClasses.of(graph.taskType()).names();
    var shape = new RankShape(policy.rank(), policy.ranks(), policy.workers(), names);
    ready = new ReadyQueue<>(policy.workers());
    outbox = new Outbox<>(policy.ranks(), policy.multicast(), clock);
    inbox = new Inbox<>(outbox, policy.budgetBytes(), policy.workers(), clock);
    recorder = new Recorder(shape, census.weight, clock, recording);
    dependencies = new Dependencies<>(graph, policy, recorder, ready, inbox);
    for (T source : census.sources) {
      dependencies.start(source);
    }
  }

  /** Gives a free worker the most urgent work, if there is any. */
  public @Nullable Work<T> take(int worker) {
    Work<T> work = ready.take();
    if (work instanceof Ticket<T> ticket) {
      running++;
      recorder.started(ticket.record(), worker);
      fetch();
    } else if (work instanceof Split.Part<T> part) {
      recorder.partStarted(part.split().ticket().record(), worker);
    }
    return work;
  }

  /** How many free workers could find something to take. */
  public int available() {
    return ready.available();
  }

  /** Whether so many tasks are ready that none should be shared. */
  public boolean workAbounds() {
    return ready.abounds();
  }

  /** Lets other workers claim the parts of a split. */
  public void open(Split<T> split) {
    ready.open(split);
  }

  /** From now on no other worker claims a part; some may still be running one. */
  public void close(Split<T> split) {
    ready.close(split);
  }

  public void finish(Split.Part<T> part, int worker) {
    part.split().helpers.decrementAndGet();
    recorder.partFinished(worker);
  }

  /**
   * The first step after a task's body. It needs no lock: it finds the consumers, which takes long
   * when they are many, and may call the user's progress listener.
   *
   * @param outputs the task's values, by the number of their flow
   */
  public Completion<T> complete(
      Ticket<T> ticket, int worker, Map<Integer, Payload> outputs, long flops) {
    List<Consumers<T>> consumers = Consumers.of(graph, flows, ticket.task(), policy.rank());
    long urgent = Long.MIN_VALUE;
    for (Consumers<T> ofFlow : consumers) {
      urgent = Math.max(urgent, Math.max(ofFlow.localPriority, ofFlow.remotePriority));
    }
    ChainPath path = recorder.finished(ticket.record(), worker, flops, urgent);
    return new Completion<>(ticket, consumers, outputs, path);
  }

  /** The second step: frees the task's inputs and hands on its values. */
  public void finish(Completion<T> done) {
    T producer = done.ticket.task();
    done.ticket.releaseInputs();
    for (int flow = 0; flow < flows.count(); flow++) {
      Consumers<T> consumers = done.consumers.get(flow);
      if (consumers.isEmpty()) {
        continue;
      }
      Payload payload = flow == Flows.ORDER ? Payload.NOTHING : done.outputs.get(flow);
      if (payload == null) {
        throw new IllegalStateException(
            producer + " gave no value to its flow " + flows.get(flow).name());
      }
      long priority = policy.effective(consumers.remotePriority);
      var header = new Header<>(producer, flow, payload.bytes(), priority, done.path);
      var value = new Value(payload, 0, null);
      handOn(header, value, consumers.local, consumers.ranksFrom(policy.rank()), false);
    }
    // The worker may now park for long with the completion in its hand.
    done.outputs = Map.of();
    running--;
    finished++;
    fetch();
  }

  /** Acts on an ACTIVATE, a GET or a PUT. */
  public void receive(int source, Message<T> message) {
    messagesReceived++;
    switch (message) {
      case Message.Activate<T> activate -> announced(source, activate);
      case Message.Get<T> get -> outbox.answer(source, get);
      case Message.Put<T> put -> {
        Inbox.Offer<T> offer = inbox.arrived(put);
        arrived(offer.announcement(), put.payload(), offer.transfer(put));
      }
      case Message.Idle<T> _, Message.End<T> _, Message.Cancel<T> _ ->
          throw new IllegalArgumentException("only the driver acts on " + message);
    }
    fetch();
  }

  private void announced(int source, Message.Activate<T> activate) {
    Payload riding = activate.payload();
    if (riding != null) {
      inbox.hold(riding.bytes());
      arrived(activate, riding, Transfer.inline(source, riding.bytes(), activate.sentNanos()));
      return;
    }
    Consumers<T> consumers = consumersOf(activate.header());
    long priority =
        activate.onward().isEmpty()
            ? policy.effective(consumers.localPriority)
            : activate.header().priority();
    Inbox.Offer<T> offer = inbox.offered(source, activate, priority);
    for (T consumer : consumers.local) {
      dependencies.offered(consumer, offer);
    }
  }

  private void arrived(Message.Activate<T> activate, Payload payload, Transfer transfer) {
    Header<T> header = activate.header();
    List<T> local = consumersOf(header).local;
    int uses = local.size() + (activate.onward().isEmpty() ? 0 : 1);
    handOn(
        header.after(recorder.received(header.path(), transfer)),
        new Value(payload, uses, inbox),
        local,
        activate.onward(),
        activate.payload() == null);
  }

  private Consumers<T> consumersOf(Header<T> header) {
    return Consumers.of(graph, flows, header.producer(), policy.rank()).get(header.flow());
  }

  private void handOn(
      Header<T> header, Value value, List<T> local, List<Integer> ranks, boolean wasOffered) {
    if (!ranks.isEmpty()) {
      outbox.offer(header, value.payload, ranks, value::used);
    }
    for (T task : local) {
      dependencies.deliver(
          task, header.producer(), header.flow(), value, header.path(), wasOffered);
    }
  }

  /** The next message of a lane. It stays the next until it is {@link #sent} or overtaken. */
  public Outbox.@Nullable Letter<T> nextLetter(Outbox.Lane lane) {
    return outbox.next(lane);
  }

  public void sent(Outbox.Letter<T> letter) {
    outbox.sent(letter);
    fetch();
  }

  public boolean hasLetters() {
    return !outbox.isEmpty();
  }

  private void fetch() {
    inbox.fetch(!ready.hasTasks(), ready.topPriority());
  }

  /** Whether only a message can make anything happen here. */
  public boolean isIdle() {
    return running == 0 && !ready.hasTasks();
  }

  /** Whether this rank has run as many tasks as it owns. It may still have values to serve. */
  public boolean isDone() {
    return finished >= tasks && isIdle();
  }

  /** Grows whenever anything happens here, so it orders this rank's reports. */
  public long steps() {
    return finished + messagesReceived;
  }

  /** What this rank, while it is idle, has to tell rank 0. */
  public Message.Idle<T> report() {
    String waiting = dependencies.describeWaiting();
    String unfinished =
        finished == tasks && waiting.isEmpty()
            ? ""
            : "rank " + policy.rank() + " ran " + finished + " of " + tasks + " tasks" + waiting;
    return new Message.Idle<>(steps(), unfinished, messagesReceived, outbox.queuedTo());
  }

  public Policy policy() {
    return policy;
  }

  public Flows flows() {
    return flows;
  }

  public Recorder recorder() {
    return recorder;
  }

  public long tasks() {
    return tasks;
  }

  /** The bytes of other ranks' values that are here or on their way, and still have a use. */
  public long receivedBytes() {
    return inbox.heldBytes();
  }

  public long peakReceivedBytes() {
    return inbox.peakBytes();
  }
}
