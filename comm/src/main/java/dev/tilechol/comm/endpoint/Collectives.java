package dev.tilechol.comm.endpoint;

import dev.tilechol.comm.endpoint.Exchange.Offset;
import dev.tilechol.comm.endpoint.Exchange.Routing;
import dev.tilechol.comm.endpoint.Reduction.Route;
import java.util.List;

/**
 * Blocking exchanges. Every rank makes the same calls in the same order, from one thread at a time
 * and never from a {@link Receiver}. Each throws {@link JobFailure} once the job has failed. An
 * interrupt ends the job, since the ranks are out of step after it.
 */
public interface Collectives {
  void barrier() throws InterruptedException;

  /** Returns the root's bytes; the other ranks' argument is ignored. */
  byte[] broadcast(int root, byte[] bytes) throws InterruptedException;

  /** Overwrites the values with the root's. Every rank gives the same number of them. */
  void broadcast(int root, double[] values) throws InterruptedException;

  /**
   * Overwrites the root's values with the sums over all ranks, and leaves the others' as they are.
   * Ranks are added pairwise, ((0 + 1) + (2 + 3)) + ..., whatever the root and the timing.
   */
  default void reduce(int root, double[] values) throws InterruptedException {
    reduce(root, values, reduceRoute(root, values.length));
  }

  /** As {@link #reduce(int, double[])}, by a route that every rank gives alike. */
  void reduce(int root, double[] values, Route route) throws InterruptedException;

  /** As {@link #reduce(int, double[])}, and every rank gets the same bits. */
  default void allReduce(double[] values) throws InterruptedException {
    allReduce(values, allReduceRoute(values.length));
  }

  /** As {@link #allReduce(double[])}, by a route that every rank gives alike. */
  void allReduce(double[] values, Route route) throws InterruptedException;

  /** The route that a reduce of so many values would take now. Local, and the same on all ranks. */
  Route reduceRoute(int root, int length);

  /** The route that an all-reduce would take now. Local, and the same on all ranks. */
  Route allReduceRoute(int length);

  /**
   * How long after the first each rank has lately reached all-reduces of about so many values.
   * Local, and the same on all ranks.
   */
  double[] latenessNanos(int length);

  /** Plans to send block i to rank i, and to receive block i from rank i. */
  Exchange allToAll(int blockBytes, Routing routing);

  /**
   * Plans to send block i to the rank at offset i, and to receive block i from the rank at the
   * opposite offset. Ranks fill a torus of so many rows, row by row; all give the same offsets.
   */
  Exchange neighbourhood(int rows, List<Offset> offsets, int blockBytes, Routing routing);

  /** Returns each rank's bytes, by rank, on the root, and an empty list elsewhere. */
  List<byte[]> gather(int root, byte[] bytes) throws InterruptedException;

  /** Returns each rank's bytes, by rank. */
  List<byte[]> allGather(byte[] bytes) throws InterruptedException;

  /** Sends to one other rank, which alone takes part, by {@link #receive}. Order is kept. */
  void send(int destination, byte[] bytes) throws InterruptedException;

  byte[] receive(int source) throws InterruptedException;
}
