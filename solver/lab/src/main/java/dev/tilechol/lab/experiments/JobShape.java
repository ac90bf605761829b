package dev.tilechol.lab.experiments;

/** The ranks of a run, and the threads in each. */
public record JobShape(int ranks, int threads) {
  public long workers() {
    return (long) ranks * threads;
  }
}
