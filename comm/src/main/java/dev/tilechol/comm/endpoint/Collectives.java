package dev.tilechol.comm.endpoint;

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
  void reduce(int root, double[] values) throws InterruptedException;

  /** As {@link #reduce}, and every rank gets the same bits. */
  void allReduce(double[] values) throws InterruptedException;

  /** Returns each rank's bytes, by rank, on the root, and an empty list elsewhere. */
  List<byte[]> gather(int root, byte[] bytes) throws InterruptedException;

  /** Returns each rank's bytes, by rank. */
  List<byte[]> allGather(byte[] bytes) throws InterruptedException;

  /** Sends to one other rank, which alone takes part, by {@link #receive}. Order is kept. */
  void send(int destination, byte[] bytes) throws InterruptedException;

  byte[] receive(int source) throws InterruptedException;
}
