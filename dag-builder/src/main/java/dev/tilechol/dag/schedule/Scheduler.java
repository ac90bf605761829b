package dev.tilechol.dag.schedule;

import dev.tilechol.dag.graph.Flows;
import dev.tilechol.dag.graph.TaskClasses;
import dev.tilechol.dag.graph.TaskGraph;
import dev.tilechol.dag.remote.Message;
import dev.tilechol.dag.remote.Payload;
import dev.tilechol.dag.remote.Publisher;
import dev.tilechol.dag.remote.ValueSender;
import dev.tilechol.instrumentation.recording.CriticalPathEstimate;
import dev.tilechol.instrumentation.recording.RankShape;
import dev.tilechol.instrumentation.recording.Recorder;
import dev.tilechol.instrumentation.recording.RecorderOptions;
import dev.tilechol.instrumentation.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Schedules one rank's tasks in one run of a graph. It owns no thread: its driver supplies the
 * workers and the network, and one lock around every call but {@link #complete}.
 *
 * <p>A task has state only from its first input to its end, so memory follows the tasks that are
 * ready or partly so, and not the size of the graph.
 */
public final class Scheduler<T> {
  /** With more ready tasks than this for each worker, a rank has work for some time. */
  private static final int FEW_TASKS_PER_WORKER = 4;

  /** A task that has run, and whose values have yet to be handed on. */
  public static final class Completion<T> {
    private final PendingTask<T> pending;
    private final List<Consumers<T>> consumers;
    private Map<Integer, Payload> outputs;
    private final CriticalPathEstimate path;

    private Completion(
        PendingTask<T> pending,
        List<Consumers<T>> consumers,
        Map<Integer, Payload> outputs,
        CriticalPathEstimate path) {
      this.pending = pending;
      this.consumers = consumers;
      this.outputs = outputs;
      this.path = path;
    }
  }

  /** This rank's tasks, found in one pass over all. */
  private static final class OwnTasks<T> implements Consumer<T> {
    final TaskGraph<T> graph;
    final SchedulerSettings settings;
    final List<T> sources = new ArrayList<>();
    long tasks;
    double weight;

    OwnTasks(TaskGraph<T> graph, SchedulerSettings settings) {
      this.graph = graph;
      this.settings = settings;
    }

    @Override
    public void accept(T task) {
      int owner = graph.owner(task);
      if (owner < 0 || owner >= settings.ranks()) {
        throw new IllegalArgumentException(
            task + " has the owner " + owner + " of " + settings.ranks());
      }
      if (owner == settings.rank()) {
        tasks++;
        weight += graph.weight(task);
        if (graph.inputCount(task) == 0) {
          sources.add(task);
        }
      }
    }
  }

  private final TaskGraph<T> graph;
  private final Flows flows;
  private final SchedulerSettings settings;
  private final Recorder recorder;
  private final ReadyQueue<T> ready = new ReadyQueue<>();
  private final ValueRouter<T> router;
  private final long tasks;
  private long finished;
  private int running;
  private long messagesReceived;

  /** Starts the run: the tasks without inputs are ready. */
  public Scheduler(
      TaskGraph<T> graph,
      SchedulerSettings settings,
      ValueSender<T> sender,
      Publisher<T> publisher,
      Clock clock,
      RecorderOptions recording) {
    this.graph = graph;
    this.settings = settings;
    flows = new Flows(graph);
    var own = new OwnTasks<>(graph, settings);
    graph.tasks(own);
    tasks = own.tasks;
    List<String> names = TaskClasses.of(graph.taskType()).names();
    var shape =
        new RankShape(settings.rank(), settings.ranks(), settings.workers(), names, graph.levels());

    recorder = new Recorder(shape, own.weight, clock, recording);
    router = new ValueRouter<>(graph, settings, recorder, ready, sender, publisher, clock);
    for (T source : own.sources) {
      router.dependencies.start(source);
    }
  }

  /** Gives a free worker the most urgent ready task, if there is one. */
  public @Nullable PendingTask<T> take(int worker) {
    PendingTask<T> task = ready.take();
    if (task != null) {
      running++;
      recorder.started(task.record(), worker);
      fetch();
    }
    return task;
  }

  public int readyTasks() {
    return ready.size();
  }

  /** The priority of the most urgent ready task; the least of all if there is none. */
  public long topPriority() {
    return ready.topPriority();
  }

  /** Whether every worker has several ready tasks before it. */
  public boolean workAbounds() {
    return ready.size() > FEW_TASKS_PER_WORKER * settings.workers();
  }

  /**
   * The first step after a task's body. It needs no lock: it finds the consumers, which takes long
   * when they are many, and may call the user's progress listener.
   *
   * @param outputs the task's values, by the number of their flow
   */
  public Completion<T> complete(
      PendingTask<T> pending, int worker, Map<Integer, Payload> outputs, long flops) {
    List<Consumers<T>> consumers = Consumers.of(graph, flows, pending.task(), settings.rank());
    long urgent = Long.MIN_VALUE;
    for (Consumers<T> ofFlow : consumers) {
      urgent = Math.max(urgent, Math.max(ofFlow.localPriority, ofFlow.remotePriority));
    }
    CriticalPathEstimate path = recorder.finished(pending.record(), worker, flops, urgent);
    return new Completion<>(pending, consumers, outputs, path);
  }

  /** The second step: frees the task's inputs and hands on its values. */
  public void finish(Completion<T> done) {
    T producer = done.pending.task();
    done.pending.releaseInputs();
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
      router.finished(producer, flow, payload, done.path, consumers);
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
    router.receive(source, message);
    fetch();
  }

  /** Whether this rank will pass on the segment of a PUT that it has yet to receive. */
  public boolean passesOn(int source, Message.Put<T> put) {
    return router.receiver.passesOn(source, put);
  }

  /**
   * Takes the most urgent message of a kind, if it may be posted while so many bytes are on their
   * way.
   */
  public ValueSender.@Nullable QueuedMessage<T> takeMessage(
      ValueSender.MessageKind kind, long bytesInFlight) {
    ValueSender.QueuedMessage<T> queued = nextMessage(kind, bytesInFlight);
    if (queued != null) {
      router.sender.take(queued);
    }
    return queued;
  }

  /** What {@link #takeMessage} would give. */
  public ValueSender.@Nullable QueuedMessage<T> nextMessage(
      ValueSender.MessageKind kind, long bytesInFlight) {
    ValueSender.QueuedMessage<T> queued = router.sender.next(kind);
    boolean waits =
        queued != null
            && router.sender.holdsBack(queued, bytesInFlight, router.linkOf(queued.producer()));
    return waits ? null : queued;
  }

  /** The network has the bytes of a message that was taken. */
  public void sent(ValueSender.QueuedMessage<T> queued) {
    router.sender.sent(queued);
    fetch();
  }

  public boolean hasMessages() {
    return !router.sender.isEmpty();
  }

  private void fetch() {
    router.budget.fetch(ready.size() == 0, ready.topPriority());
  }

  /** Whether only a message can make anything happen here. */
  public boolean isIdle() {
    return running == 0 && ready.size() == 0;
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
    String waiting = router.dependencies.describeWaiting();
    String unfinished =
        finished == tasks && waiting.isEmpty()
            ? ""
            : "rank " + settings.rank() + " ran " + finished + " of " + tasks + " tasks" + waiting;
    return new Message.Idle<>(steps(), unfinished, messagesReceived, router.sender.queuedTo());
  }

  public SchedulerSettings settings() {
    return settings;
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

  /** The most bytes of other ranks' values that were here or on their way at once. */
  public long peakReceivedBytes() {
    return router.budget.peakBytes();
  }
}
