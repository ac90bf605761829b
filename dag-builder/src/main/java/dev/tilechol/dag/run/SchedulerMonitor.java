package dev.tilechol.dag.run;

import dev.tilechol.dag.schedule.RankRun;
import dev.tilechol.dag.schedule.Split;
import dev.tilechol.dag.schedule.Work;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where the threads of one run meet: the one lock around the rank's scheduler, and all waiting.
 * Every hand-over of a task or a part passes through this lock, so whoever takes one sees all that
 * its producers wrote.
 */
final class SchedulerMonitor<T> {

  private final ReentrantLock lock = new ReentrantLock();
  private final Condition workOffered = lock.newCondition();
  private final Condition partFinished = lock.newCondition();
  private final Condition changed = lock.newCondition();

  private Runnable lettersQueued = () -> {};
  private Consumer<Boolean> abundanceChanged = _ -> {};
  private boolean alone;
  private @Nullable RankRun<T> run;
  private @Nullable Throwable failure;
  private int present;
  private volatile boolean stopped;
  private volatile boolean starved;
  private volatile boolean workAbounds;
  private volatile boolean workAvailable;
  private int lingering;

  /**
   * Takes on a run, before any other thread knows of this floor.
   *
   * @param alone whether the run has no other rank
   * @param lettersQueued called when there are messages to send
   * @param abundanceChanged called with each new value of {@link #workAbounds}
   */
  void begin(
      RankRun<T> run, boolean alone, Runnable lettersQueued, Consumer<Boolean> abundanceChanged) {
    this.abundanceChanged = abundanceChanged;
    this.run = run;
    this.alone = alone;
    this.lettersQueued = lettersQueued;
  }

  /** Takes a step of the run, unless it has stopped, and wakes whom the step concerns. */
  void step(Consumer<RankRun<T>> step) {
    lock.lock();
    try {
      if (!stopped && run != null) {
        step.accept(run);
        wake(run);
      }
    } finally {
      lock.unlock();
    }
  }

  /** As {@link #step}, for a worker's step that may leave messages to send. */
  void stepAndSend(Consumer<RankRun<T>> step) {
    step(step);
    lettersQueued.run();
  }

  /** Asks the run a question; the answer is null once it has stopped. */
  <R> @Nullable R read(Function<RankRun<T>, @Nullable R> question) {
    lock.lock();
    try {
      return stopped || run == null ? null : question.apply(run);
    } finally {
      lock.unlock();
    }
  }

  private void wake(RankRun<T> live) {
    int available = live.available();
    workAvailable = available > 0;
    if (workAbounds != live.workAbounds()) {
      workAbounds = live.workAbounds();
      abundanceChanged.accept(workAbounds);
    }
    for (int left = available - lingering; left > 0 && lock.hasWaiters(workOffered); left--) {
      workOffered.signal();
    }
    starved = lingering > 0 || lock.hasWaiters(workOffered);
    if (hasEnded(live)) {
      changed.signalAll();
    }
  }

  private boolean hasEnded(RankRun<T> live) {
    return alone ? live.isIdle() : live.isDone();
  }

  /**
   * Hands on what a worker has just run, if anything, and parks it until there is more.
   *
   * @param helped whether it has just run a part: that task may well split again soon
   * @return null when the run has stopped
   */
  @Nullable Work<T> next(int worker, RankRun.@Nullable Completion<T> completed, boolean helped) {
    long lingerUntil = helped ? System.nanoTime() + Split.LINGER_NANOS : 0;
    lock.lock();
    try {
      if (completed != null && !stopped && run != null) {
        run.finish(completed);
      }
      while (!stopped && run != null) {
        Work<T> work = run.take(worker);
        wake(run);
        if (run.hasLetters()) {
          lettersQueued.run();
        }
        if (work != null) {
          return work;
        }
        starved = true;
        if (helped && System.nanoTime() - lingerUntil < 0) {
          lingering++;
          spinUnlocked(() -> workAvailable, lingerUntil);
          lingering--;
        } else {
          workOffered.awaitUninterruptibly();
        }
      }
      return null;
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

  void finish(Split.Part<T> part, int worker) {
    lock.lock();
    try {
      if (run != null) {
        run.finish(part, worker);
      }
    } finally {
      partFinished.signalAll();
      lock.unlock();
    }
  }

  /** Withdraws a split, and waits for the parts that others have claimed, even after a stop. */
  void join(Split<T> split, int worker) {
    lock.lock();
    try {
      RankRun<T> live = run;
      if (live == null) {
        return;
      }
      live.close(split);
      if (split.isHelped()) {
        live.recorder().joinStarted(worker);
        spinUnlocked(() -> !split.isHelped(), System.nanoTime() + Split.LINGER_NANOS);
        while (split.isHelped()) {
          partFinished.awaitUninterruptibly();
        }
        live.recorder().joinFinished(worker);
      }
    } finally {
      lock.unlock();
    }
  }

  /** Waits until the time is up or the run stops, or, if asked, until this rank's work ends. */
  void await(long nanos, boolean untilEnded) throws InterruptedException {
    lock.lockInterruptibly();
    try {
      long left = nanos;
      while (left > 0 && !stopped && run != null && !(untilEnded && hasEnded(run))) {
        left = changed.awaitNanos(left);
      }
    } finally {
      lock.unlock();
    }
  }

  /** Stops the run, unless it has stopped already: with a failure, or with null for success. */
  void stop(@Nullable Throwable cause) {
    lock.lock();
    try {
      if (!stopped) {
        failure = cause;
        stopped = true;
        workOffered.signalAll();
        changed.signalAll();
      }
    } finally {
      lock.unlock();
    }
  }

  boolean isStopped() {
    return stopped;
  }

  /** Whether, a moment ago, so many tasks were ready that none should be shared. */
  boolean workAbounds() {
    return workAbounds;
  }

  /** Whether a worker has nothing to do. */
  boolean isStarved() {
    return starved;
  }

  /** Admits a worker, unless it comes too late. One that is admitted must {@link #leave}. */
  boolean enter() {
    lock.lock();
    try {
      present += stopped ? 0 : 1;
      return !stopped;
    } finally {
      lock.unlock();
    }
  }

  void leave() {
    lock.lock();
    try {
      if (--present == 0) {
        changed.signalAll();
      }
    } finally {
      lock.unlock();
    }
  }

  /**
   * Waits until the workers have left a stopped run, and drops its state.
   *
   * @return the failure that stopped the run, if one did
   */
  @Nullable Throwable clear() {
    lock.lock();
    try {
      while (present > 0) {
        changed.awaitUninterruptibly();
      }
      run = null;
      return failure;
    } finally {
      lock.unlock();
    }
  }
}
