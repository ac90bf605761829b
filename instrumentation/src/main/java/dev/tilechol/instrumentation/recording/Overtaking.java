package dev.tilechol.instrumentation.recording;

/** Remembers one rank's latest tasks, to tell how long a task waited behind less urgent ones. */
final class Overtaking {
  private static final int REMEMBERED = 256;

  private final int workers;
  private final long[] priorities = new long[REMEMBERED];
  private final long[] startNanos = new long[REMEMBERED];
  private final long[] endNanos = new long[REMEMBERED];
  private long count;

  Overtaking(int workers) {
    this.workers = workers;
  }

  void finished(TaskRecord task, long now) {
    int slot = (int) (count++ % REMEMBERED);
    priorities[slot] = task.priority;
    startNanos[slot] = task.startNanos;
    endNanos[slot] = now;
  }

  /** The part of a task's wait that went to tasks of lower priority, started when it was ready. */
  long delayOf(TaskRecord task) {
    long nanos = 0;
    for (long i = count - 1; i >= Math.max(0, count - REMEMBERED); i--) {
      int slot = (int) (i % REMEMBERED);
      if (endNanos[slot] <= task.readyNanos) {
        break;
      }
      if (priorities[slot] < task.priority && startNanos[slot] >= task.readyNanos) {
        nanos += endNanos[slot] - startNanos[slot];
      }
    }
    return nanos / workers;
  }
}
