package dev.tilechol.lab.network;

import dev.tilechol.comm.endpoint.Exchange.Routing;
import dev.tilechol.comm.endpoint.Tuning;

/** Something that the ranks do together, and whose time can be taken. */
public sealed interface CommunicationPattern {
  /**
   * Messages that go back and forth, timed one way. Rank i of p plays with rank i + p/2.
   *
   * @param pieces the number of messages that the bytes are cut into
   * @param threads the threads in each rank
   */
  record PingPong(int bytes, int pieces, Source source, int threads, int rankPairs)
      implements CommunicationPattern {
    /** One plain message between one pair. */
    public static PingPong of(int bytes) {
      return new PingPong(bytes, 1, Source.CONTIGUOUS, 1, 1);
    }
  }

  /** Where the bytes of a message lie. */
  enum Source {
    CONTIGUOUS,
    /** In the columns of a larger matrix, from which they go straight into the message. */
    STRIDED,
    /** In such columns, which are first copied together. */
    PACKED
  }

  /** An all-reduce by the route that the tuning gives it. */
  record AllReduce(int bytes) implements CommunicationPattern {}

  /** A reduce to rank 0. */
  record Reduce(int bytes) implements CommunicationPattern {}

  /** What an all-reduce does, from two other collectives. */
  record ReduceThenBroadcast(int bytes) implements CommunicationPattern {}

  /** An all-reduce that the last rank reaches late, timed from its arrival. */
  record LateAllReduce(int bytes, long lateNanos) implements CommunicationPattern {}

  record AllToAll(int blockBytes, Routing routing) implements CommunicationPattern {}

  /** An exchange with the eight neighbours on the squarest torus. */
  record Neighbours(int blockBytes, Routing routing) implements CommunicationPattern {}

  /** Making the plan of such an exchange. */
  record NeighbourPlan(Routing routing) implements CommunicationPattern {}

  /** A pattern under another tuning than the job's. */
  record Tuned(Tuning tuning, CommunicationPattern pattern) implements CommunicationPattern {}
}
