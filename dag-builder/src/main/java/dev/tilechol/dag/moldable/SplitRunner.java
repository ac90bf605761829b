package dev.tilechol.dag.moldable;

import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.function.BooleanSupplier;

/** Runs the parts of splits on a rank's real workers: the task's own, and those that help. */
public final class SplitRunner<T> {
  /** The run whose workers these are. */
  public interface Host {
    boolean isStopped();

    void stop(Throwable cause);

    /** Whether, a moment ago, so many tasks were ready that none should be shared. */
    boolean workAbounds();

    /** Wakes the threads that can now find something to do. Called under the lock. */
    void workChanged();
  }

  private final OpenSplits<T> splits;
  private final Host host;
  private final Lock lock;
  private final Condition partFinished;
  private volatile boolean workAvailable;
  private int lingering;

  /**
   * @param lock the one around the scheduler
   */
  public SplitRunner(OpenSplits<T> splits, Host host, Lock lock) {
    this.splits = splits;
    this.host = host;
    this.lock = lock;
    partFinished = lock.newCondition();
  }

  /**
   * Has a free worker run parts, until a ready task goes first or none has come for a while. The
   * caller holds the lock, which is released meanwhile.
   */
  public void help(int worker) {
    boolean helped = false;
    long lingerUntil = 0;
    while (!host.isStopped()) {
      Split.Part<T> part = splits.take(worker);
      if (part != null) {
        host.workChanged();
        runUnlocked(part, worker);
        helped = true;
        lingerUntil = System.nanoTime() + Split.LINGER_NANOS;
      } else if (helped
          && splits.scheduler().readyTasks() == 0
          && System.nanoTime() - lingerUntil < 0) {
        // The task may well split again sooner than this worker could be woken.
        lingering++;
        host.workChanged();
        spinUnlocked(() -> workAvailable, lingerUntil);
        lingering--;
      } else {
        return;
      }
    }
  }

  private void runUnlocked(Split.Part<T> part, int worker) {
    lock.unlock();
    try {
      part.split().body().run(part.index(), worker);
    } catch (Throwable failure) {
      // Before the part counts as over, or its task would go on as if the part had succeeded.
      host.stop(failure);
    } finally {
      lock.lock();
      partFinished.signalAll();
      splits.finish(part, worker);
    }
  }

  /** Calls the lingering workers to any work, and returns for how many more there is some. */
  public int workersWanted() {
    int available = splits.available();
    workAvailable = available > 0;
    return available - lingering;
  }

  /** Whether a worker is awake with nothing to do. */
  public boolean hasLingering() {
    return lingering > 0;
  }

  int allot(long flops) {
    return host.workAbounds() ? 1 : splits.allot(flops);
  }

  /** Runs a split on its task's worker, and returns when all parts are done. */
  void run(Split<T> split, boolean shared, int worker) {
    int index = split.claim();
    try {
      if (shared) {
        open(split);
      }
      for (; index >= 0 && !host.isStopped(); index = split.claim()) {
        split.body().run(index, worker);
      }
    } finally {
      if (shared) {
        join(split, worker);
      }
    }
    if (host.isStopped()) {
      throw new CancellationException("the run has stopped");
    }
  }

  private void open(Split<T> split) {
    lock.lock();
    try {
      splits.open(split);
      host.workChanged();
    } finally {
      lock.unlock();
    }
  }

  /** Withdraws a split, and waits for the parts that others have claimed, even after a stop. */
  private void join(Split<T> split, int worker) {
    lock.lock();
    try {
      splits.close(split);
      if (split.isHelped()) {
        splits.scheduler().recorder().joinStarted(worker);
        spinUnlocked(() -> !split.isHelped(), System.nanoTime() + Split.LINGER_NANOS);
        while (split.isHelped()) {
          partFinished.awaitUninterruptibly();
        }
        splits.scheduler().recorder().joinFinished(worker);
      }
    } finally {
      lock.unlock();
    }
  }

  /** Waits without parking, which would take longer than most of these waits do. */
  private void spinUnlocked(BooleanSupplier over, long untilNanos) {
    lock.unlock();
    try {
      while (!over.getAsBoolean() && System.nanoTime() - untilNanos < 0) {
        Thread.onSpinWait();
      }
    } finally {
      lock.lock();
    }
  }
}
