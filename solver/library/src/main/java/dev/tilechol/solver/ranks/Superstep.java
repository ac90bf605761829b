package dev.tilechol.solver.ranks;

import dev.tilechol.tlr.dense.Workspace;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Work that every rank does on its own data, and the messages that follow it. A rank starts the
 * next superstep once those for it have come.
 *
 * @param destinations for each rank, the others that it may send to, in ascending order
 * @param receiver takes each message, in no promised order
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier that is neither compared nor changed.
public record Superstep(int[][] destinations, Body body, Consumer<byte[]> receiver) {
  /** The destinations of a superstep in which each rank sends to all others. */
  public static int[][] toAll(int ranks) {
    return IntStream.range(0, ranks)
        .mapToObj(from -> IntStream.range(0, ranks).filter(to -> to != from).toArray())
        .toArray(int[][]::new);
  }

  /** One rank's work. It may share it among the rank's workers. */
  @FunctionalInterface
  public interface Body {
    void run(Outbox outbox, Workspace work);
  }

  /** Takes messages, from any thread. */
  @FunctionalInterface
  public interface Outbox {
    /** Sends to those of these ranks that are others. The message is made only if there are any. */
    void send(int[] ranks, Supplier<byte[]> message);
  }
}
