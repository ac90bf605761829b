package dev.tilechol.solver.api;

/** The route by which a tile reaches the ranks that need it. It changes no bit of any result. */
public enum Multicast {
  /** Drawn for each tile, from what the run has shown of the links so far. */
  AUTO,
  /** The owner sends to every rank. */
  STAR,
  /** Each rank passes it to the next. */
  CHAIN,
  /** The number of senders doubles at each step. */
  BINOMIAL
}
