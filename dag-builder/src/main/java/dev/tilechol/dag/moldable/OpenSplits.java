package dev.tilechol.dag.moldable;

import static java.util.Objects.requireNonNull;

import dev.tilechol.dag.schedule.Scheduler;
import dev.tilechol.dag.schedule.SpeedUps;
import dev.tilechol.instrumentation.recording.Recorder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The splits that a rank's free workers may help with, and when their parts go before the ready
 * tasks. Like the scheduler, it owns no thread and runs under its driver's lock.
 */
public final class OpenSplits<T> {
  private final Scheduler<T> scheduler;
  private final Recorder recorder;
  private final SpeedUps speedUps;
  private final int mostWorkers;

  /** By falling priority. */
  private final List<Split<T>> splits = new ArrayList<>();

  /**
   * @param mostWorkers how many may share a step; 1 if tasks are rigid
   */
  public OpenSplits(Scheduler<T> scheduler, SpeedUps speedUps, int mostWorkers) {
    this.scheduler = scheduler;
    this.speedUps = speedUps;
    this.mostWorkers = mostWorkers;
    recorder = scheduler.recorder();
  }

  /** The most workers that may share a step of so many flops. Needs no lock. */
  public int allot(long flops) {
    return speedUps.allot(flops, mostWorkers);
  }

  /** Lets other workers claim the parts of a split. */
  public void open(Split<T> split) {
    split.step = recorder.arrivals().stepOpened();
    int place = splits.size();
    while (place > 0 && splits.get(place - 1).pending().priority() < split.pending().priority()) {
      place--;
    }
    splits.add(place, split);
  }

  /** From now on no other worker claims a part; some may still be running one. */
  public void close(Split<T> split) {
    splits.remove(split);
    split.closed = true;
    // A split whose opening failed is closed too.
    if (split.step != null) {
      recorder.arrivals().ownerArrived(split.step, !split.isHelped());
    }
  }

  /** Gives a free worker a part, unless it should rather take a ready task. */
  public Split.@Nullable Part<T> take(int worker) {
    for (Split<T> split : splits) {
      if (!goesBeforeTasks(split)) {
        break;
      }
      int index = split.vacancies() > 0 ? split.claim() : -1;
      if (index >= 0) {
        split.helpers.incrementAndGet();
        recorder.partStarted(split.pending().record(), worker);
        return new Split.Part<>(split, index);
      }
    }
    return null;
  }

  /** With work enough for every worker, sharing a task only adds to its cost. */
  private boolean goesBeforeTasks(Split<T> split) {
    return scheduler.readyTasks() == 0
        || (split.pending().priority() > scheduler.topPriority() && !scheduler.workAbounds());
  }

  public void finish(Split.Part<T> part, int worker) {
    Split<T> split = part.split();
    boolean last = split.helpers.decrementAndGet() == 0 && split.closed;
    recorder.partFinished(worker);
    recorder.arrivals().helperArrived(requireNonNull(split.step), worker, last);
  }

  /** How many free workers could find a task or a part to take. */
  public int available() {
    int workers = scheduler.settings().workers();
    long count = scheduler.readyTasks();
    for (int i = 0; i < splits.size() && count < workers; i++) {
      count += splits.get(i).vacancies();
    }
    return (int) Math.min(count, workers);
  }

  Scheduler<T> scheduler() {
    return scheduler;
  }
}
