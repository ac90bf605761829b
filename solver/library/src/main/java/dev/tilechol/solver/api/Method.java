package dev.tilechol.solver.api;

/** A way to save time, which an experiment can switch on or off. None changes a bit of a result. */
public enum Method {
  /** The finished parts of a tile leave for other ranks before the rest is computed. */
  EARLY_BIRD,
  /** With {@link Multicast#AUTO}, the fastest trees are learned during the run. */
  ONLINE_TREES,
  /** Sums over the ranks take a route that suits the ranks that have been late. */
  ARRIVAL_AWARE,
  /** MPI ranks on one host pass tiles through shared memory. */
  SHARED_WINDOW,
  /** Several workers may share one large task. */
  MOLDABLE
}
