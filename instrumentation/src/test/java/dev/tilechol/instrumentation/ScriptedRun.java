package dev.tilechol.instrumentation;

import dev.tilechol.instrumentation.api.Progress;
import dev.tilechol.instrumentation.diagnosis.Diagnosis;
import dev.tilechol.instrumentation.recording.CriticalPathEstimate;
import dev.tilechol.instrumentation.recording.JvmMeter;
import dev.tilechol.instrumentation.recording.RankShape;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.instrumentation.recording.Recorder;
import dev.tilechol.instrumentation.recording.RecorderOptions;
import dev.tilechol.instrumentation.recording.Recording;
import dev.tilechol.instrumentation.recording.TaskRecord;
import dev.tilechol.instrumentation.recording.Transfer;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;

/** A graph spelled out task by task, and a list scheduler that plays it on a virtual clock. */
public final class ScriptedRun {
  public static final long MS = 1_000_000;
  public static final List<String> CLASSES = List.of("bulk", "pivot");
  public static final int BULK = 0;
  public static final int PIVOT = 1;

  public boolean traced = true;
  public boolean firstComeFirstServed;
  public double coresOfEachRank = 1024;
  public long dispatchNanos;
  public long payloadNanos;
  public LongUnaryOperator latencyAt = _ -> 1000;
  public LongFunction<JvmMeter.Reading> jvmAt = _ -> JvmMeter.NONE.read();

  /** The clocks of ranks above 0 gain this much in each nanosecond. */
  public double drift;

  public final List<Progress> progress = new ArrayList<>();

  private final int ranks;
  private final int workers;
  private final List<Task> tasks = new ArrayList<>();
  private final List<Rank> running = new ArrayList<>();
  private final Queue<Event> events =
      new PriorityQueue<>(Comparator.comparingLong(Event::nanos).thenComparingLong(Event::order));
  private long now;
  private long order;

  private record Event(long nanos, long order, Runnable action) {}

  private record Edge(Task to, boolean orderOnly) {}

  private record Rank(Recorder recorder, Queue<Task> ready, Deque<Integer> idle) {}

  /** A task of the graph. Pivots are more urgent than bulk. */
  public static final class Task {
    public long flops;
    public int level;
    private final int taskClass;
    private final int rank;
    private final long nanos;
    private final List<Edge> successors = new ArrayList<>();
    private int missing;
    private long arrival;
    private TaskRecord record;

    private Task(int taskClass, int rank, long nanos) {
      this.taskClass = taskClass;
      this.rank = rank;
      this.nanos = nanos;
      flops = 10 * nanos;
    }

    public Task after(List<Task> producers) {
      return follow(producers, false);
    }

    public Task heldUntil(List<Task> gates) {
      return follow(gates, true);
    }

    private Task follow(List<Task> producers, boolean orderOnly) {
      producers.forEach(producer -> producer.successors.add(new Edge(this, orderOnly)));
      missing += producers.size();
      return this;
    }
  }

  public ScriptedRun(int ranks, int workers) {
    this.ranks = ranks;
    this.workers = workers;
  }

  public Task task(int taskClass, int rank, long nanos) {
    tasks.add(new Task(taskClass, rank, nanos));
    return tasks.getLast();
  }

  /** Adds steps of a pivot, on each rank in turn, and then so many bulk tasks on every rank. */
  public List<Task> steps(
      List<Task> start, int steps, long pivotNanos, int bulk, LongUnaryOperator nanosOnRank) {
    List<Task> last = start;
    for (int step = 0; step < steps; step++) {
      List<Task> pivot = List.of(task(PIVOT, step % ranks, pivotNanos).after(last));
      last = new ArrayList<>();
      for (int i = 0; i < ranks * bulk; i++) {
        last.add(task(BULK, i % ranks, nanosOnRank.applyAsLong(i % ranks)).after(pivot));
      }
    }
    return last;
  }

  public Diagnosis diagnose() {
    return diagnose(play());
  }

  /** The advice is the finding's kind and culprit. */
  public static Diagnosis diagnose(RecordedRun run) {
    return new Diagnosis(run, finding -> (finding.kind() + " " + finding.culprit()).strip(), 0);
  }

  public RecordedRun play() {
    for (int rank = 0; rank < ranks; rank++) {
      running.add(startRank(rank));
    }
    tasks.stream().filter(task -> task.missing == 0).forEach(this::ready);
    while (!events.isEmpty()) {
      Event event = events.remove();
      now = event.nanos();
      event.action().run();
    }
    List<Recording> recordings = new ArrayList<>();
    for (int rank = 0; rank < ranks; rank++) {
      Recording recording = running.get(rank).recorder().finish();
      recordings.add(Recording.fromBytes(recording.withClockError(clock(rank) - now).toBytes()));
    }
    return new RecordedRun(recordings, Map.of("origin", "scenario"));
  }

  private Rank startRank(int rank) {
    double weight = tasks.stream().filter(t -> t.rank == rank).mapToDouble(t -> t.nanos).sum();
    var options =
        new RecorderOptions(
            traced, coresOfEachRank, () -> jvmAt.apply(now), rank == 0 ? progress::add : null);
    int levels = 1 + tasks.stream().mapToInt(task -> task.level).max().orElse(0);
    var shape = new RankShape(rank, ranks, workers, CLASSES, levels);
    Comparator<Task> policy =
        Comparator.<Task>comparingInt(task -> firstComeFirstServed ? 0 : -task.taskClass)
            .thenComparingLong(task -> task.arrival);
    Deque<Integer> idle = new ArrayDeque<>();
    for (int worker = 0; worker < workers; worker++) {
      idle.add(worker);
    }
    return new Rank(
        new Recorder(shape, weight, () -> clock(rank), options), new PriorityQueue<>(policy), idle);
  }

  private long clock(int rank) {
    return rank == 0 ? now : now + (long) (drift * (double) now);
  }

  private void later(long nanos, Runnable action) {
    events.add(new Event(now + nanos, order++, action));
  }

  private TaskRecord recordOf(Task task) {
    if (task.record == null) {
      Recorder recorder = running.get(task.rank).recorder();
      task.record = recorder.known(task.taskClass, task.taskClass, (double) task.nanos);
      task.record.identify(new int[] {task.rank, task.missing});
      task.record.placeAt(task.level);
      task.record.note("nanos", task.nanos);
    }
    return task.record;
  }

  private void ready(Task task) {
    Rank rank = running.get(task.rank);
    rank.recorder().ready(recordOf(task));
    task.arrival = order;
    rank.ready().add(task);
    later(dispatchNanos, () -> dispatch(rank));
  }

  private void dispatch(Rank rank) {
    if (!rank.ready().isEmpty() && !rank.idle().isEmpty()) {
      Task task = rank.ready().remove();
      int worker = rank.idle().remove();
      rank.recorder().started(task.record, worker);
      later(task.nanos, () -> finish(rank, task, worker));
    }
  }

  private void finish(Rank rank, Task task, int worker) {
    long urgent = task.successors.stream().mapToLong(e -> e.to().taskClass).max().orElse(0);
    CriticalPathEstimate path = rank.recorder().finished(task.record, worker, task.flops, urgent);
    task.successors.stream()
        .mapToInt(edge -> edge.to().rank)
        .distinct()
        .forEach(to -> send(task, path, to));
    later(
        dispatchNanos,
        () -> {
          rank.idle().add(worker);
          dispatch(rank);
        });
  }

  private void send(Task task, CriticalPathEstimate path, int to) {
    if (to == task.rank) {
      deliver(task, path, to);
      return;
    }
    ByteBuffer wire = ByteBuffer.allocate(CriticalPathEstimate.BYTES);
    path.write(wire);
    long leg = latencyAt.applyAsLong(now);
    long sent = clock(task.rank);
    long asked = clock(to) + leg;
    var transfer =
        new Transfer(task.rank, 4000, sent, asked, asked, sent + 2 * leg, sent + 2 * leg);
    Recorder receiver = running.get(to).recorder();
    later(
        3 * leg + payloadNanos,
        () ->
            deliver(task, receiver.received(CriticalPathEstimate.read(wire.flip()), transfer), to));
  }

  private void deliver(Task task, CriticalPathEstimate path, int rank) {
    for (Edge edge : task.successors) {
      if (edge.to().rank == rank) {
        recordOf(edge.to()).input(path, edge.orderOnly());
        if (--edge.to().missing == 0) {
          ready(edge.to());
        }
      }
    }
  }
}
