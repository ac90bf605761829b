package dev.tilechol.comm.endpoint;

/**
 * A persistent plan by which every rank sends and receives the same number of equal blocks. Making
 * it takes no messages; running it is collective, under the rules of {@link Collectives}.
 */
public interface Exchange {
  /** How blocks travel. */
  enum Routing {
    /** Combined if that saves messages and blocks are within {@link Tuning#maxCombinedBytes}. */
    AUTO,
    /** One message for each block. */
    DIRECT,
    /**
     * Fewer messages, each of several blocks, that other ranks pass on: Bruck's algorithm for an
     * all-to-all, and along rows and then columns for a neighbourhood.
     */
    COMBINED
  }

  /** A step on the torus of processes. Either number may be negative, or exceed the torus. */
  record Offset(int rows, int columns) {}

  /** Reads {@code send} and fills {@code receive}: two arrays, each of all the blocks. */
  void run(byte[] send, byte[] receive) throws InterruptedException;

  /** How many messages this rank sends in each run. */
  int messages();
}
