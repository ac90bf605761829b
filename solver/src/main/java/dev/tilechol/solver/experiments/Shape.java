package dev.tilechol.solver.experiments;

/** The ranks of a run, and the threads in each. */
public record Shape(int ranks, int threads) {
  public long workers() {
    return (long) ranks * threads;
  }
}
