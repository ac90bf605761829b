package dev.tilechol.instrumentation.recording;

/** Remembers one rank's latest starts, to tell how long a task waited behind less urgent ones. */
final class PriorityInversions {
  private static final int REMEMBERED = 32;

  private final long[] priorities = new long[REMEMBERED];
  private final long[] startNanos = new long[REMEMBERED];
  private long count;

  /**
   * Records a start. Returns the task's wait, times the share of the tasks started during it that
   * had a lower priority: zero under a scheduler that heeds priorities.
   */
  long started(TaskRecord task) {
    int ahead = 0;
    int lessUrgent = 0;
    for (long i = count - 1; i >= Math.max(0, count - REMEMBERED); i--) {
      int slot = (int) (i % REMEMBERED);
      if (startNanos[slot] <= task.readyNanos) {
        break;
      }
      ahead++;
      lessUrgent += priorities[slot] < task.priority ? 1 : 0;
    }
    int slot = (int) (count++ % REMEMBERED);
    priorities[slot] = task.priority;
    startNanos[slot] = task.startNanos;
    return lessUrgent == 0 ? 0 : (task.startNanos - task.readyNanos) * lessUrgent / ahead;
  }
}
