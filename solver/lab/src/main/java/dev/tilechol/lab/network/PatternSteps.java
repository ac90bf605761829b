package dev.tilechol.lab.network;

import dev.tilechol.comm.clock.Harmonizer;
import dev.tilechol.comm.endpoint.Collectives;
import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.Exchange;
import dev.tilechol.comm.endpoint.Exchange.Offset;
import dev.tilechol.comm.endpoint.Exchange.Routing;
import dev.tilechol.comm.endpoint.Tuning;
import java.util.List;
import java.util.stream.IntStream;

/** Makes one rank's part of each pattern ready to run, with its memory and its plan. */
record PatternSteps(Endpoint endpoint, PingPongThreads threads, Harmonizer clock) {
  private static final List<Offset> NEIGHBOURS =
      IntStream.range(0, 9)
          .filter(i -> i != 4)
          .mapToObj(i -> new Offset(i / 3 - 1, i % 3 - 1))
          .toList();

  /** One rank's work, which begins at a harmonized instant. */
  interface Action {
    /** Returns the instant from which its time counts. */
    long run(long instant, int roundTrips) throws InterruptedException;
  }

  /** A pattern that is ready. */
  record Step(Tuning tuning, Kind kind, Action action) {}

  /** How a step is timed. */
  enum Kind {
    /** Round trips between rank 0 and one other, which rank 0 can time alone. */
    TWO_RANKS,
    /** Round trips between several pairs of ranks. */
    RANK_PAIRS,
    /** Runs once, since calls that follow each other would overlap. */
    COLLECTIVE
  }

  private interface Call {
    void run() throws InterruptedException;
  }

  Step of(CommunicationPattern pattern) {
    Collectives peers = endpoint.collectives();
    return switch (pattern) {
      case CommunicationPattern.Tuned(Tuning tuning, CommunicationPattern inner) -> {
        Step step = of(inner);
        yield new Step(tuning, step.kind(), step.action());
      }
      case CommunicationPattern.PingPong game -> {
        threads.prepare(game);
        yield new Step(
            endpoint.tuning(),
            game.rankPairs() == 1 ? Kind.TWO_RANKS : Kind.RANK_PAIRS,
            (instant, roundTrips) -> {
              threads.play(game, roundTrips);
              return instant;
            });
      }
      case CommunicationPattern.AllReduce(int bytes) -> {
        double[] values = zeros(bytes);
        yield once(() -> peers.allReduce(values));
      }
      case CommunicationPattern.Reduce(int bytes) -> {
        double[] values = zeros(bytes);
        yield once(() -> peers.reduce(0, values));
      }
      case CommunicationPattern.ReduceThenBroadcast(int bytes) -> {
        double[] values = zeros(bytes);
        yield once(
            () -> {
              peers.reduce(0, values);
              peers.broadcast(0, values);
            });
      }
      case CommunicationPattern.LateAllReduce(int bytes, long lateNanos) ->
          late(zeros(bytes), lateNanos);
      case CommunicationPattern.AllToAll(int blockBytes, Routing routing) ->
          exchange(peers.allToAll(blockBytes, routing), blockBytes * endpoint.size());
      case CommunicationPattern.Neighbours(int blockBytes, Routing routing) ->
          exchange(neighbourhood(blockBytes, routing), blockBytes * NEIGHBOURS.size());
      case CommunicationPattern.NeighbourPlan(Routing routing) ->
          new Step(
              endpoint.tuning(),
              Kind.COLLECTIVE,
              (_, _) -> {
                // No rank waits for another, so only this rank's own time counts.
                long begun = clock.nanos();
                neighbourhood(Double.BYTES, routing);
                return begun;
              });
    };
  }

  private Step late(double[] values, long lateNanos) {
    return new Step(
        endpoint.tuning(),
        Kind.COLLECTIVE,
        (instant, _) -> {
          if (endpoint.rank() == endpoint.size() - 1) {
            clock.waitUntil(instant + lateNanos);
          }
          endpoint.collectives().allReduce(values);
          return instant + lateNanos;
        });
  }

  private Exchange neighbourhood(int blockBytes, Routing routing) {
    int rows = (int) Math.sqrt(endpoint.size());
    while (endpoint.size() % rows != 0) {
      rows--;
    }
    return endpoint.collectives().neighbourhood(rows, NEIGHBOURS, blockBytes, routing);
  }

  private Step exchange(Exchange plan, int bytes) {
    byte[] send = new byte[bytes];
    byte[] receive = new byte[bytes];
    return once(() -> plan.run(send, receive));
  }

  private Step once(Call call) {
    return new Step(
        endpoint.tuning(),
        Kind.COLLECTIVE,
        (instant, _) -> {
          call.run();
          return instant;
        });
  }

  private static double[] zeros(int bytes) {
    return new double[bytes / Double.BYTES];
  }
}
