package dev.tilechol.instrumentation.recording;

/**
 * Charges each idle moment of one rank's workers to a reason.
 *
 * <p>With I idle workers and Q ready tasks, min(I, Q) workers wait for the scheduler and the rest
 * starve. Starvation is held until a task becomes ready, and then charged to whatever the chain
 * that led to that task was doing meanwhile, on whichever rank.
 */
final class IdleAccounting {
  private final TimeSeries series;
  private final int workers;
  private int idleWorkers;
  private int readyTasks;
  private int knownTasks;
  private long nowNanos;

  private long starvedSinceNanos;
  private double starvedNanos;

  IdleAccounting(TimeSeries series, int workers, long startNanos) {
    this.series = series;
    this.workers = workers;
    idleWorkers = workers;
    nowNanos = startNanos;
  }

  /** Accounts for the time since the last event. Comes before each change of state. */
  void advance(long now) {
    double nanos = (double) (now - nowNanos);
    int unserved = Math.min(idleWorkers, readyTasks);
    series.spread(Counter.IDLE_SCHEDULER.index(), nowNanos, now, unserved * nanos);
    series.spread(Counter.TASKS_KNOWN.index(), nowNanos, now, knownTasks * nanos);
    series.spread(Counter.TASKS_READY.index(), nowNanos, now, readyTasks * nanos);
    if (readyTasks > idleWorkers) {
      series.spread(Counter.BACKLOG.index(), nowNanos, now, nanos);
    }
    if (starvedNanos == 0) {
      starvedSinceNanos = nowNanos;
    }
    starvedNanos += (idleWorkers - unserved) * nanos;
    nowNanos = now;
  }

  void taskKnown() {
    knownTasks++;
  }

  void taskReady(TaskRecord task) {
    knownTasks--;
    readyTasks++;
    CriticalPathEstimate last = task.lastInput;
    task.overtakenNanos = last == null ? 0 : last.overtakenNanos;
    if (starvedNanos == 0) {
      return;
    }
    // A delay of the awaited chain delays the end as much, with no more work to fill the time.
    double overtaken = Math.min(starvedNanos, (double) task.overtakenNanos * workers);
    task.overtakenNanos -= Math.round(overtaken / workers);
    series.spread(Counter.IDLE_OVERTAKEN.index(), starvedSinceNanos, nowNanos, overtaken);

    var rest = new IdleInterval(starvedSinceNanos, nowNanos, starvedNanos - overtaken);
    starvedNanos = 0;
    if (last != null && task.lastDataNanos < last.history.endNanos()) {
      task.endedWhileHeld = rest;
    } else {
      task.history().charge(rest.fromNanos(), rest.toNanos(), rest.idleNanos(), series);
    }
  }

  void taskTaken() {
    readyTasks--;
  }

  void workerBusy() {
    idleWorkers--;
  }

  void workerIdle() {
    idleWorkers++;
  }

  /**
   * Settles the starvation that a task ended after only an ordering edge had held it. The limit is
   * to blame for no more than the task could have filled, which is known once it has run.
   */
  void taskFinished(TaskRecord task) {
    IdleInterval ended = task.endedWhileHeld;
    if (ended == null) {
      return;
    }
    long length = ended.toNanos() - ended.fromNanos();
    long held = ended.toNanos() - Math.max(ended.fromNanos(), task.lastDataNanos);
    long fillable = Math.min(held, nowNanos - task.startNanos);
    double throttled = ended.idleNanos() * (double) fillable / (double) length;
    series.spread(Counter.IDLE_HELD.index(), ended.fromNanos(), ended.toNanos(), throttled);
    task.history()
        .charge(ended.fromNanos(), ended.toNanos(), ended.idleNanos() - throttled, series);
  }
}
