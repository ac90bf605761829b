package dev.tilechol.solver.tuning;

import dev.tilechol.comm.endpoint.Exchange.Routing;
import dev.tilechol.comm.endpoint.Reduction;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.solver.network.Form;
import dev.tilechol.solver.network.Timer;
import dev.tilechol.solver.network.Times;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;

/** Sixteen ranks on a link of 10 µs and 1 GB/s, whose times have 2% of seeded noise. */
final class FakeNetwork implements Timer {
  private static final double LATENCY = 10e-6;
  private static final double PER_BYTE = 1e-9;
  private static final int RANKS = 16;
  private static final int LEVELS = 4;

  private final Random random = new Random(5);
  private Tuning tuning;

  /** Multiplies the time of a form, to plant what no tuning explains. */
  ToDoubleFunction<Form> fault = _ -> 1;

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
  public List<Times> race(List<? extends Form> forms) {
    return forms.stream()
        .map(form -> noisy(fault.applyAsDouble(form) * seconds(form, tuning)))
        .toList();
  }

  private Times noisy(double seconds) {
    return new Times(random.doubles(5).map(u -> seconds * (1 + 0.02 * u)).toArray());
  }

  /**
   * A direct message waits for a handshake; a buffered one is copied again, and wins below 20 kB.
   */
  private static double seconds(Form form, Tuning tuning) {
    return switch (form) {
      case Form.Tuned(Tuning other, Form inner) -> seconds(inner, other);
      case Form.PingPong game ->
          game.bytes() / game.pieces() <= tuning.maxBufferedBytes()
              ? LATENCY + 2 * game.bytes() * PER_BYTE
              : 3 * LATENCY + game.bytes() * PER_BYTE;
      case Form.AllToAll(int bytes, Routing routing) ->
          routing == Routing.COMBINED
                  || (routing == Routing.AUTO && bytes <= tuning.maxCombinedBytes())
              ? LEVELS * hop(bytes * RANKS / 2)
              : (RANKS - 1) * hop(bytes);
      case Form.AllReduce(int bytes) -> sum(tuning.sums().forBytes(bytes), bytes);
      case Form.Reduce(int bytes) -> sum(tuning.sums().forBytes(bytes), bytes) / 2;
      case Form.ReduceThenBroadcast(int bytes) -> sum(Reduction.TREE, bytes);
      case Form.LateAllReduce _, Form.Neighbours _, Form.NeighbourPlan _ ->
          throw new AssertionError(form);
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
