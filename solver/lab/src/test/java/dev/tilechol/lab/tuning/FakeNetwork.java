package dev.tilechol.lab.tuning;

import dev.tilechol.comm.endpoint.Exchange.Routing;
import dev.tilechol.comm.endpoint.Reduction;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.lab.network.CommunicationPattern;
import dev.tilechol.lab.network.PatternTimer;
import dev.tilechol.lab.network.RoundTimes;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;

/** Sixteen ranks on a link of 10 µs and 1 GB/s, whose times have 2% of seeded noise. */
final class FakeNetwork implements PatternTimer {
  private static final double LATENCY = 10e-6;
  private static final double PER_BYTE = 1e-9;
  private static final int RANKS = 16;
  private static final int LEVELS = 4;

  private final Random random = new Random(5);
  private Tuning tuning;

  /** Multiplies the time of a pattern, to plant what no tuning explains. */
  ToDoubleFunction<CommunicationPattern> fault = _ -> 1;

  FakeNetwork(Tuning tuning) {
    this.tuning = tuning;
  }

  @Override
  public int ranks() {
    return RANKS;
  }

  @Override
  public int largestBytes() {
    return 16 << 20;
  }

  @Override
  public Tuning tuning() {
    return tuning;
  }

  @Override
  public void tune(Tuning tuning) {
    this.tuning = tuning;
  }

  @Override
  public List<RoundTimes> race(List<? extends CommunicationPattern> patterns) {
    return patterns.stream()
        .map(pattern -> noisy(fault.applyAsDouble(pattern) * seconds(pattern, tuning)))
        .toList();
  }

  private RoundTimes noisy(double seconds) {
    return new RoundTimes(random.doubles(5).map(u -> seconds * (1 + 0.02 * u)).toArray());
  }

  /**
   * A direct message waits for a handshake; a buffered one is copied again, and wins below 20 kB.
   */
  private static double seconds(CommunicationPattern pattern, Tuning tuning) {
    return switch (pattern) {
      case CommunicationPattern.Tuned(Tuning other, CommunicationPattern inner) ->
          seconds(inner, other);
      case CommunicationPattern.PingPong game ->
          game.bytes() / game.pieces() <= tuning.maxBufferedBytes()
              ? LATENCY + 2 * game.bytes() * PER_BYTE
              : 3 * LATENCY + game.bytes() * PER_BYTE;
      case CommunicationPattern.AllToAll(int bytes, Routing routing) ->
          routing == Routing.COMBINED
                  || (routing == Routing.AUTO && bytes <= tuning.maxCombinedBytes())
              ? LEVELS * hop(bytes * RANKS / 2)
              : (RANKS - 1) * hop(bytes);
      case CommunicationPattern.AllReduce(int bytes) -> sum(tuning.sums().forBytes(bytes), bytes);
      case CommunicationPattern.Reduce(int bytes) -> sum(tuning.sums().forBytes(bytes), bytes) / 2;
      case CommunicationPattern.ReduceThenBroadcast(int bytes) -> sum(Reduction.TREE, bytes);
      case CommunicationPattern.LateAllReduce _,
          CommunicationPattern.Neighbours _,
          CommunicationPattern.NeighbourPlan _ ->
          throw new AssertionError(pattern);
    };
  }

  private static double sum(Reduction algorithm, int bytes) {
    return switch (algorithm) {
      case TREE -> 2 * LEVELS * hop(bytes);
      case STAR -> 2 * (RANKS - 1) * hop(bytes);
      case DOUBLING -> LEVELS * hop(bytes);
      case SCATTERED -> 2 * (RANKS - 1) * hop(bytes / RANKS);
    };
  }

  private static double hop(int bytes) {
    return LATENCY + bytes * PER_BYTE;
  }
}
