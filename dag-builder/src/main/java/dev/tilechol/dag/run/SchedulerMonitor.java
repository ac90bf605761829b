package dev.tilechol.dag.run;

import static java.util.Objects.requireNonNull;

import dev.tilechol.dag.moldable.SplitRunner;
import dev.tilechol.dag.schedule.PendingTask;
import dev.tilechol.dag.schedule.Scheduler;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where the threads of one run meet: the one lock around the rank's scheduler, and all waiting.
 * Every hand-over of a task or a part passes through this lock, so whoever takes one sees all that
 * its producers wrote.
 */
final class SchedulerMonitor<T> implements SplitRunner.Host {

  private final ReentrantLock lock = new ReentrantLock();
  private final Condition workOffered = lock.newCondition();

  private final Condition changed = lock.newCondition();

  private Runnable messagesQueued = () -> {};
  private Consumer<Boolean> abundanceChanged = _ -> {};
  private boolean alone;
  private @Nullable Scheduler<T> scheduler;
  private @Nullable SplitRunner<T> splits;
  private @Nullable Throwable failure;
  private int present;
  private volatile boolean stopped;
  private volatile boolean starved;
  private volatile boolean workAbounds;

  /**
   * Takes on a run, before any other thread knows of this monitor.
   *
   * @param alone whether the run has no other rank
   * @param messagesQueued called when there are messages to send
   * @param abundanceChanged called with each new value of {@link #workAbounds}
   */
  void begin(
      SchedulerParts<T> parts,
      boolean alone,
      Runnable messagesQueued,
      Consumer<Boolean> abundanceChanged) {
    this.abundanceChanged = abundanceChanged;
    scheduler = parts.scheduler();
    splits = new SplitRunner<>(parts.splits(), this, lock);
    this.alone = alone;
    this.messagesQueued = messagesQueued;
  }

  SplitRunner<T> splits() {
    return requireNonNull(splits);
  }

  /** Takes a step of the run, unless it has stopped, and wakes whom the step concerns. */
  void step(Consumer<Scheduler<T>> step) {
    lock.lock();
    try {
      if (!stopped && scheduler != null) {
        step.accept(scheduler);
        wake(scheduler);
      }
    } finally {
      lock.unlock();
    }
  }

  /** As {@link #step}, for a worker's step that may leave messages to send. */
  void stepAndSend(Consumer<Scheduler<T>> step) {
    step(step);
    messagesQueued.run();
  }

  /** Asks the run a question; the answer is null once it has stopped. */
  <R> @Nullable R read(Function<Scheduler<T>, @Nullable R> question) {
    lock.lock();
    try {
      return stopped || scheduler == null ? null : question.apply(scheduler);
    } finally {
      lock.unlock();
    }
  }

  private void wake(Scheduler<T> live) {

    if (workAbounds != live.workAbounds()) {
      workAbounds = live.workAbounds();
      abundanceChanged.accept(workAbounds);
    }
    for (int left = splits().workersWanted(); left > 0 && lock.hasWaiters(workOffered); left--) {
      workOffered.signal();
    }
    starved = splits().hasLingering() || lock.hasWaiters(workOffered);
    if (hasEnded(live)) {
      changed.signalAll();
    }
  }

  private boolean hasEnded(Scheduler<T> live) {
    return alone ? live.isIdle() : live.isDone();
  }

  @Override
  public void workChanged() {
    if (!stopped && scheduler != null) {
      wake(scheduler);
      if (scheduler.hasMessages()) {
        messagesQueued.run();
      }
    }
  }

  /**
   * Hands on the task that a worker has just run, if any, and parks it until there is another.
   *
   * @return null when the run has stopped
   */
  @Nullable PendingTask<T> next(int worker, Scheduler.@Nullable Completion<T> completed) {
    lock.lock();
    try {
      if (completed != null && !stopped && scheduler != null) {
        scheduler.finish(completed);
      }
      while (true) {
        splits().help(worker);
        if (stopped || scheduler == null) {
          return null;
        }
        PendingTask<T> task = scheduler.take(worker);
        workChanged();
        if (task != null) {
          return task;
        }
        starved = true;
        workOffered.awaitUninterruptibly();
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
      while (left > 0 && !stopped && scheduler != null && !(untilEnded && hasEnded(scheduler))) {
        left = changed.awaitNanos(left);
      }
    } finally {
      lock.unlock();
    }
  }

  /** Stops the run, unless it has stopped already: with a failure, or with null for success. */
  @Override
  public void stop(@Nullable Throwable cause) {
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

  @Override
  public boolean isStopped() {
    return stopped;
  }

  @Override
  public boolean workAbounds() {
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
      scheduler = null;
      splits = null;
      return failure;
    } finally {
      lock.unlock();
    }
  }
}
