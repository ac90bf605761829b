package dev.tilechol.instrumentation.recording;

/**
 * What a rank sums over each window of time. Times are in nanoseconds; those of workers and tasks
 * are summed over them, so dividing by the window's length gives a mean count.
 */
public enum Counter {
  /** Idle worker time while a task was ready here. */
  IDLE_SCHEDULER,
  /** Idle worker time while the awaited chain was between ranks. */
  IDLE_TRANSIT,
  /** Idle worker time while the awaited chain was ready, and its rank's workers were taken. */
  IDLE_QUEUED,
  /** Idle worker time that the awaited chain's earlier wait behind less urgent tasks explains. */
  IDLE_OVERTAKEN,
  /** Idle worker time that tasks held by an ordering edge alone could have filled. */
  IDLE_HELD,
  /** Time in which ready tasks outnumbered idle workers. */
  BACKLOG,
  /** Time of tasks that had some of their inputs, but not all. */
  TASKS_KNOWN,
  /** Time of tasks that were ready, but not started. */
  TASKS_READY,
  TASKS_DONE,
  TRANSFERS,
  BYTES,
  /** The one-way times of the three messages of a transfer, and the queues between them. */
  ACTIVATE,
  GET,
  PUT,
  TRANSFER_QUEUE,
  /** The part of those times that even empty messages would have taken. */
  LATENCY,
  PAUSE,
  COMPILE,
  /** Processor time of the whole process, which may hold other ranks too. */
  PROCESS_CPU,
  /** How much each estimate of the critical path grew. */
  PATH,
  PATH_WITH_TRANSFERS,
  URGENT_PATH,
  URGENT_PATH_WITH_TRANSFERS;

  private static final int FIXED = values().length;

  /** What a rank sums for each task class. */
  public enum OfClass {
    /** Worker time in tasks of the class. */
    BUSY,
    FLOPS,
    /** Idle worker time while the awaited chain ran a task of the class. */
    IDLE_AWAITING;

    private static final int COUNT = values().length;

    @SuppressWarnings("EnumOrdinal") // Files name their channels; the index lives in memory only.
    public int index(int taskClass) {
      return FIXED + taskClass * COUNT + ordinal();
    }
  }

  @SuppressWarnings("EnumOrdinal") // Files name their channels; the index lives in memory only.
  public int index() {
    return ordinal();
  }

  /** The number of channels for a graph with so many task classes. */
  public static int count(int taskClasses) {
    return FIXED + taskClasses * OfClass.COUNT;
  }
}
