package dev.tilechol.dag.remote;

/** A place in a queue: the greatest priority goes first, and among equals the oldest. */
public record QueuePosition(long priority, long sequence) implements Comparable<QueuePosition> {
  @Override
  public int compareTo(QueuePosition other) {
    return priority == other.priority
        ? Long.compare(sequence, other.sequence)
        : Long.compare(other.priority, priority);
  }
}
