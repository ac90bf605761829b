package dev.tilechol.comm.endpoint;

/** One rank's connection to the other ranks of its job. */
public interface Endpoint {
  int rank();

  int size();

  /**
   * Opens the next channel, without waiting. Every rank opens its channels in the same order; what
   * arrives for a channel before it is open here is kept for it.
   *
   * @throws JobFailure if the job has failed
   */
  Channel open(Receiver receiver);

  Collectives collectives();

  /**
   * Ends the job on every rank, for good: each open channel is told, and each collective throws.
   * Returns at once. Only a rank's first failure counts.
   */
  void abort(int exitCode, String message);

  /**
   * Makes what this rank sends from now on behave as if it crossed the given link.
   *
   * @throws UnsupportedOperationException unless the transport is loopback
   */
  void emulate(Link link);

  /** Whether large messages to the rank go through shared memory while there is room. */
  boolean sharesWindowWith(int rank);

  Tuning tuning();

  /**
   * Changes the tuning. Every rank gives the same one, between the same two collectives. A job that
   * was opened without a shared window stays without.
   */
  void tune(Tuning tuning);

  /** What this rank has sent since the job began. */
  Traffic traffic();
}
