package dev.tilechol.dag.schedule;

import dev.tilechol.dag.remote.Urgency;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One priority order over all of a rank's ready tasks and the parts of its running ones. */
final class ReadyQueue<T> {
  /** With more ready tasks than this for each worker, sharing a task only adds to its cost. */
  private static final int FEW_TASKS_PER_WORKER = 4;

  private final int workers;
  private final NavigableMap<Urgency, PendingTask<T>> tasks = new TreeMap<>();
  private final List<Split<T>> splits = new ArrayList<>();
  private long sequence;

  ReadyQueue(int workers) {
    this.workers = workers;
  }

  void add(PendingTask<T> ticket) {
    tasks.put(new Urgency(ticket.priority, sequence++), ticket);
  }

  void open(Split<T> split) {
    int place = splits.size();
    while (place > 0 && splits.get(place - 1).ticket().priority < split.ticket().priority) {
      place--;
    }
    splits.add(place, split);
  }

  void close(Split<T> split) {
    splits.remove(split);
  }

  @Nullable Work<T> take() {
    for (Split<T> split : splits) {
      if (!goesBeforeTasks(split)) {
        break;
      }
      int index = split.vacancies() > 0 ? split.claim() : -1;
      if (index >= 0) {
        split.helpers.incrementAndGet();
        return new Split.Part<>(split, index);
      }
    }
    Map.Entry<Urgency, PendingTask<T>> first = tasks.pollFirstEntry();
    return first == null ? null : first.getValue();
  }

  private boolean goesBeforeTasks(Split<T> split) {
    return tasks.isEmpty() || (split.ticket().priority > topPriority() && !abounds());
  }

  /** Whether there is work enough for every worker without sharing any. */
  boolean abounds() {
    return tasks.size() > FEW_TASKS_PER_WORKER * workers;
  }

  boolean hasTasks() {
    return !tasks.isEmpty();
  }

  long topPriority() {
    return tasks.isEmpty() ? Long.MIN_VALUE : tasks.firstKey().priority();
  }

  /** How many workers could find something to do. */
  int available() {
    long count = tasks.size();
    for (int i = 0; i < splits.size() && count < workers; i++) {
      count += splits.get(i).vacancies();
    }
    return (int) Math.min(count, workers);
  }
}
