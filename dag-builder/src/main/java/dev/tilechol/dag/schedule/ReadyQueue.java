package dev.tilechol.dag.schedule;

import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** A rank's ready tasks: the greatest priority goes first, and among equals the oldest. */
final class ReadyQueue<T> {
  private final PriorityQueue<PendingTask<T>> tasks = new PriorityQueue<>(ReadyQueue::compare);
  private long sequence;

  private static int compare(PendingTask<?> a, PendingTask<?> b) {
    return a.priority == b.priority
        ? Long.compare(a.readySequence, b.readySequence)
        : Long.compare(b.priority, a.priority);
  }

  void add(PendingTask<T> task) {
    task.readySequence = sequence++;
    tasks.add(task);
  }

  @Nullable PendingTask<T> take() {
    return tasks.poll();
  }

  int size() {
    return tasks.size();
  }

  long topPriority() {
    return tasks.isEmpty() ? Long.MIN_VALUE : tasks.element().priority;
  }
}
