package dev.tilechol.instrumentation.recording;

import dev.tilechol.instrumentation.api.Progress;
import dev.tilechol.instrumentation.arrivals.ArrivalRecorder;
import dev.tilechol.instrumentation.recording.Counter.OfClass;
import dev.tilechol.instrumentation.time.Clock;
import java.util.ArrayList;
import java.util.function.Consumer;

/**
 * Listens to one rank while it runs one graph. The run starts when the recorder is made. Every
 * method may be called from any thread, and takes its time from the clock.
 */
public final class Recorder {
  private final RankShape shape;
  private final Clock clock;
  private final RecorderOptions options;
  private final long startNanos;
  private final ArrivalRecorder arrivals;
  private final Object reporting = new Object();

  // All below are guarded by this recorder's lock.
  private final TimeSeries series;
  private final IdleAccounting idle;
  private final TransferAccounting transfers;

  private final PriorityInversions overtaking = new PriorityInversions();
  private final JvmSampler jvm;
  private final ProgressMeter progress;
  private final Log log = new Log(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
  private final Activity[] activities;
  private final long[] greatest = new long[Counter.count(0)];
  private long nowNanos;
  private long tasks;

  /** What a worker has been doing since when. */
  private static final class Activity {
    long task;
    int taskClass;
    int level;
    long sinceNanos;
  }

  /**
   * Starts to record.
   *
   * @param totalWeight the sum of the weights of this rank's tasks
   * @param clock the synchronized clock of the run, or a virtual one
   */
  public Recorder(RankShape shape, double totalWeight, Clock clock, RecorderOptions options) {
    this.shape = shape;
    this.clock = clock;
    this.options = options;
    arrivals = new ArrivalRecorder(clock, shape.workers());
    activities = new Activity[shape.workers()];
    for (int worker = 0; worker < activities.length; worker++) {
      activities[worker] = new Activity();
    }
    startNanos = clock.nanos();
    nowNanos = startNanos;
    series = new TimeSeries(startNanos, shape.channels());
    idle = new IdleAccounting(series, shape.workers(), startNanos);
    transfers = new TransferAccounting(series, shape.ranks());
    jvm = new JvmSampler(options.jvm(), series, startNanos);
    progress = new ProgressMeter(totalWeight, startNanos);
  }

  /** Whether tasks should be identified and given their notes. */
  public boolean tracing() {
    return options.trace();
  }

  /** A task has come into view. The priority is the graph's, whatever the scheduler makes of it. */
  public synchronized TaskRecord known(int taskClass, long priority, double weight) {
    idle.taskKnown();
    long id = tasks++ * shape.ranks() + shape.processRank();
    return new TaskRecord(id, taskClass, priority, weight, options.trace());
  }

  /** A task has all its inputs. */
  public synchronized void ready(TaskRecord task) {
    task.readyNanos = tick();
    idle.taskReady(task);
  }

  public synchronized void started(TaskRecord task, int worker) {
    partStarted(task, worker);
    task.startNanos = nowNanos;
    task.overtakenNanos += overtaking.started(task);
    idle.taskTaken();
  }

  /** A worker starts on a part of another worker's task. */
  public synchronized void partStarted(TaskRecord task, int worker) {
    Activity activity = activities[worker];
    activity.sinceNanos = tick();
    activity.task = task.id;
    activity.taskClass = task.taskClass;
    activity.level = task.level;
    idle.workerBusy();
  }

  public synchronized void partFinished(int worker) {
    Activity activity = activities[worker];
    long since = activity.sinceNanos;
    endActivity(worker, OfClass.BUSY);
    idle.workerIdle();
    if (tracing()) {
      log.parts().add(new Log.Part(activity.task, activity.taskClass, worker, since, nowNanos));
    }
  }

  public ArrivalRecorder arrivals() {
    return arrivals;
  }

  /** A task's own worker has no part left to take, and waits for those that others run. */
  public synchronized void joinStarted(int worker) {
    endActivity(worker, OfClass.BUSY);
  }

  public synchronized void joinFinished(int worker) {
    endActivity(worker, OfClass.IDLE_AWAITING);
  }

  /**
   * A task is done.
   *
   * @param urgentPriority the greatest priority among the task's successors
   * @return the path for its outputs to carry
   */
  public CriticalPathEstimate finished(
      TaskRecord task, int worker, long flops, long urgentPriority) {
    CriticalPathEstimate path;
    boolean reportDue;
    boolean readingDue;
    synchronized (this) {
      endActivity(worker, OfClass.BUSY);
      idle.workerIdle();
      path = account(task, worker, flops, urgentPriority);
      reportDue = progress.add(task.weight, nowNanos);
      readingDue = jvm.claim(nowNanos);
    }
    if (readingDue) {
      readJvm();
    }
    if (reportDue) {
      report(false);
    }
    return path;
  }

  /** A value has arrived whole. Returns the path for its consumers here and for further hops. */
  public synchronized CriticalPathEstimate received(CriticalPathEstimate path, Transfer transfer) {
    long now = tick();
    transfers.add(transfer, now);
    if (tracing()) {
      log.transfers()
          .add(
              new Log.Arrival(
                  path.producer,
                  transfer.fromRank(),
                  transfer.bytes(),
                  transfer.activateSent(),
                  now));
    }
    return path.arrived(now);
  }

  /** Ends the run on this rank. No event may follow. */
  public Recording finish() {
    Recording recording;
    synchronized (this) {
      recording =
          new Recording(
              shape,
              options.cores(),
              startNanos,
              tick(),
              0,
              series,
              transfers.bytesFrom(),
              arrivals.totals(),
              log);
    }
    report(true);
    return recording;
  }

  private CriticalPathEstimate account(
      TaskRecord task, int worker, long flops, long urgentPriority) {
    idle.taskFinished(task);
    series.add(Counter.TASKS_DONE.index(), nowNanos, 1);
    series.spread(OfClass.FLOPS.index(task.taskClass), task.startNanos, nowNanos, (double) flops);
    CriticalPathEstimate path = task.extend(nowNanos, urgentPriority);
    raise(Counter.PATH, path.longest, task);
    raise(Counter.PATH_WITH_TRANSFERS, path.longestWithTransfers, task);
    raise(Counter.URGENT_PATH, path.urgent, task);
    raise(Counter.URGENT_PATH_WITH_TRANSFERS, path.urgentWithTransfers, task);
    if (tracing()) {
      log.tasks().add(task.entry(worker, nowNanos, flops));
    }
    return path;
  }

  /** An estimate grows with the clock while a task runs; any more is the chain that it joined. */
  private void raise(Counter estimate, long nanos, TaskRecord task) {
    int channel = estimate.index();
    if (nanos > greatest[channel]) {
      long growth = nanos - greatest[channel];
      long own = Math.min(growth, nowNanos - task.startNanos);
      series.add(channel, task.startNanos, (double) (growth - own));
      series.spread(channel, nowNanos - own, nowNanos, (double) own);
      greatest[channel] = nanos;
    }
  }

  private void endActivity(int worker, OfClass kind) {
    Activity activity = activities[worker];
    long now = tick();
    long since = activity.sinceNanos;
    series.spread(kind.index(activity.taskClass), since, now, (double) (now - since));
    if (kind == OfClass.BUSY && shape.levels() > 1) {
      series.spread(shape.levelChannel(activity.level), since, now, (double) (now - since));
    }
    activity.sinceNanos = now;
  }

  private long tick() {
    nowNanos = Math.max(nowNanos, clock.nanos());
    idle.advance(nowNanos);
    return nowNanos;
  }

  private void readJvm() {
    JvmMeter.Reading reading = jvm.read();
    synchronized (this) {
      jvm.record(reading, tick());
    }
  }

  /** The listener runs outside the recorder's lock, so a slow one holds up only its caller. */
  private void report(boolean done) {
    Consumer<Progress> listener = options.progress();
    if (listener == null) {
      return;
    }
    synchronized (reporting) {
      listener.accept(snapshot(done));
    }
  }

  private synchronized Progress snapshot(boolean done) {
    return done ? progress.done(nowNanos) : progress.at(nowNanos);
  }
}
