package dev.tilechol.dag.remote;

/** A place in a queue: the greatest priority goes first, and among equals the oldest. */
public record Urgency(long priority, long sequence) implements Comparable<Urgency> {
  @Override
  public int compareTo(Urgency other) {
    return priority == other.priority
        ? Long.compare(sequence, other.sequence)
        : Long.compare(other.priority, priority);
  }
}
