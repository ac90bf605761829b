package dev.tilechol.lab.network;

import dev.tilechol.comm.clock.ClockFit;
import dev.tilechol.comm.clock.Harmonizer;
import dev.tilechol.comm.endpoint.Endpoint;
import dev.tilechol.comm.endpoint.Reduction.Route;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.instrumentation.time.Clock;
import dev.tilechol.lab.experiments.RankSumComparison;
import dev.tilechol.lab.network.CommunicationPattern.PingPong;
import dev.tilechol.lab.network.PatternSteps.Kind;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * One rank's timer on a real job. A measurement of more than two ranks has a harmonized start, and
 * lasts until the last rank is done.
 */
public final class JobTimer implements PatternTimer, AutoCloseable {
  private static final int LEAST_ROUNDS = RankSumComparison.ENOUGH;
  private static final int MOST_ROUNDS = 15;

  /** Rounds are as many as give each pattern about this much time. */
  private static final double FORM_SECONDS = 0.05;

  /** Short messages are repeated for about this long in each round. */
  private static final double BATCH_SECONDS = 0.001;

  private static final double WARM_UP_SECONDS = 0.4;
  private static final int WARM_UP_ROUND_TRIPS = 100;
  private static final double LONGEST_MESSAGE_SECONDS = 0.02;
  private static final int PROBE_BYTES = 64 << 10;
  private static final int MOST_BYTES = 4 << 20;

  private final Endpoint endpoint;
  private final Harmonizer clock;
  private final PingPongThreads threads;
  private final PatternSteps steps;
  private int largestBytes;
  private int starts;
  private int missedStarts;

  /**
   * What the clocks did. Offsets, drifts and errors are against rank 0, and the greatest of any
   * rank.
   *
   * @param drift in seconds per second; 0 unless it exceeds the error of its measurement
   * @param missedStarts the harmonized starts that a rank heard of too late, for the worst rank
   */
  public record Clocks(
      double errorSeconds, double offsetSeconds, double drift, int starts, int missedStarts) {}

  JobTimer(Endpoint endpoint, Clock local, int mostThreads) {
    this.endpoint = endpoint;
    clock = new Harmonizer(endpoint, local);
    threads = new PingPongThreads(endpoint, mostThreads);
    steps = new PatternSteps(endpoint, threads, clock);
  }

  /** Lets the JVM compile the message layer, and finds how large a message the link can afford. */
  void warmUp() throws InterruptedException {
    List<PatternSteps.Step> both =
        List.of(steps.of(PingPong.of(8)), steps.of(PingPong.of(PROBE_BYTES)));
    double[] least = {Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY};
    int[] roundTrips = {1, 1};
    for (double spent = 0; spent < WARM_UP_SECONDS; ) {
      double[] seconds = round(both, roundTrips);
      for (int i = 0; i < 2; i++) {
        spent += 2 * roundTrips[i] * seconds[i];
        least[i] = Math.min(least[i], seconds[i]);
        roundTrips[i] =
            Math.clamp(Math.round(10 * BATCH_SECONDS / seconds[i]), 1, WARM_UP_ROUND_TRIPS);
      }
    }
    // A direct message crosses the link three times.
    double occupied = Math.max(least[1] - 3 * least[0], 1e-9);
    largestBytes =
        Math.clamp(
            (long) (PROBE_BYTES * LONGEST_MESSAGE_SECONDS / occupied), PROBE_BYTES, MOST_BYTES);
  }

  @Override
  public int ranks() {
    return endpoint.size();
  }

  @Override
  public int largestBytes() {
    return largestBytes;
  }

  @Override
  public Tuning tuning() {
    return endpoint.tuning();
  }

  @Override
  public void tune(Tuning tuning) {
    endpoint.tune(tuning);
  }

  @Override
  public List<RoundTimes> race(List<? extends CommunicationPattern> patterns)
      throws InterruptedException {
    List<PatternSteps.Step> all = patterns.stream().map(steps::of).toList();
    int[] repeats = new int[all.size()];
    Arrays.fill(repeats, 1);
    double[] first = round(all, repeats);
    for (int i = 0; i < repeats.length; i++) {
      repeats[i] =
          all.get(i).kind() == Kind.COLLECTIVE
              ? 1
              : (int) Math.ceil(BATCH_SECONDS / (2 * first[i]));
    }
    double typical = 2 * Arrays.stream(first).average().orElse(1);
    double[][] rounds =
        new double[Math.clamp(Math.round(FORM_SECONDS / typical), LEAST_ROUNDS, MOST_ROUNDS)][];
    for (int round = 0; round < rounds.length; round++) {
      rounds[round] = round(all, repeats);
    }
    return IntStream.range(0, all.size())
        .mapToObj(
            i -> new RoundTimes(Arrays.stream(rounds).mapToDouble(round -> round[i]).toArray()))
        .toList();
  }

  /** Whether this is rank 0. */
  public boolean leads() {
    return endpoint.rank() == 0;
  }

  /** Measures the clocks once more; collective. */
  public Clocks clocks() throws InterruptedException {
    ClockFit fit = clock.synchronize();
    double[] most =
        greatest(
            (double) fit.errorNanos(),
            Math.abs((double) fit.offsetNanos()),
            Math.abs(fit.drift()),
            missedStarts);
    return new Clocks(most[0] / 1e9, most[1] / 1e9, most[2], starts, (int) most[3]);
  }

  /** The route that an all-reduce of this size would take now. */
  public Route allReduceRoute(int bytes) {
    return endpoint.collectives().allReduceRoute(bytes / Double.BYTES);
  }

  /** Runs each step once, in an order that all ranks shuffle alike; returns the seconds of each. */
  private double[] round(List<PatternSteps.Step> all, int[] repeats) throws InterruptedException {
    var order = new ArrayList<>(IntStream.range(0, all.size()).boxed().toList());
    Collections.shuffle(order, new Random(starts));
    Tuning usual = tuning();
    double[] seconds = new double[all.size()];
    Kind before = Kind.COLLECTIVE;
    for (int i : order) {
      PatternSteps.Step step = all.get(i);
      tune(step.tuning());
      // After a step of the same two ranks, the second is already waiting and the rest are idle.
      boolean twoRanks = step.kind() == Kind.TWO_RANKS;
      long instant = twoRanks && before == Kind.TWO_RANKS ? clock.nanos() : start();
      long begun = step.action().run(instant, repeats[i]);
      double elapsed = (double) Math.max(1, clock.nanos() - begun) / 1e9;
      int trips = step.kind() == Kind.COLLECTIVE ? 1 : 2 * repeats[i];
      seconds[i] = twoRanks && !leads() ? 0 : elapsed / trips;
      before = step.kind();
    }
    tune(usual);
    return greatest(seconds);
  }

  private long start() throws InterruptedException {
    long instant = clock.start();
    starts++;
    missedStarts += clock.missed() ? 1 : 0;
    return instant;
  }

  /** The greatest of each value over the ranks, on all of them. */
  private double[] greatest(double... own) throws InterruptedException {
    ByteBuffer bytes = ByteBuffer.allocate(own.length * Double.BYTES);
    bytes.asDoubleBuffer().put(own);
    double[] most = own.clone();
    for (byte[] other : endpoint.collectives().gather(0, bytes.array())) {
      DoubleBuffer values = ByteBuffer.wrap(other).asDoubleBuffer();
      Arrays.setAll(most, i -> Math.max(most[i], values.get(i)));
    }
    endpoint.collectives().broadcast(0, most);
    return most;
  }

  @Override
  public void close() {
    threads.close();
  }
}
