package dev.tilechol.lab.network;

import dev.tilechol.comm.endpoint.Exchange.Routing;
import dev.tilechol.comm.endpoint.Reduction.Route;
import dev.tilechol.comm.endpoint.Tuning;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * All that is measured of a transport.
 *
 * @param neighbours the exchange along rows and then columns, against the direct one
 * @param planSeconds the time to set up the first of those
 */
public record NetworkMeasurements(
    PairTimes pairs,
    List<Guideline.Verdict> guidelines,
    Crossover allToAll,
    Crossover neighbours,
    double planSeconds,
    List<LateSum> lateSums,
    JobTimer.Clocks clocks) {
  private static final List<Integer> NEIGHBOUR_BLOCKS = List.of(8, 1 << 10, 64 << 10);

  /** Longer sums keep their route, whoever is late. */
  private static final List<Integer> LATE_SIZES = List.of(8, 4 << 10);

  /** The late rank misses this many all-reduces' worth of time. */
  private static final int LATENESS = 3;

  /**
   * An all-reduce whose last rank is late, timed from its arrival.
   *
   * @param fixed the route that takes no notice
   * @param aware the route that is chosen for the arrivals
   */
  public record LateSum(
      int bytes,
      double lateSeconds,
      Route fixed,
      double fixedSeconds,
      Route aware,
      double awareSeconds) {}

  /** Collective. The listener hears what is being measured. */
  public static NetworkMeasurements measure(JobTimer timer, int mostThreads, Consumer<String> stage)
      throws InterruptedException {
    stage.accept("ping-pong");
    PairTimes pairs = PairTimes.measure(timer, mostThreads);
    stage.accept("the guidelines");
    List<Guideline.Verdict> guidelines = Guideline.checkAll(timer);
    stage.accept("collectives");
    Crossover allToAll = Crossover.ofAllToAll(timer);
    Crossover neighbours =
        Crossover.of(
            timer,
            timer.affordable(NEIGHBOUR_BLOCKS, 8),
            bytes -> new CommunicationPattern.Neighbours(bytes, Routing.COMBINED),
            bytes -> new CommunicationPattern.Neighbours(bytes, Routing.DIRECT));
    double plan =
        timer
            .race(List.of(new CommunicationPattern.NeighbourPlan(Routing.COMBINED)))
            .getFirst()
            .median();
    List<LateSum> lateSums = new ArrayList<>();
    for (int bytes : LATE_SIZES) {
      lateSums.add(
          lateSum(timer, Math.min(bytes, Integer.highestOneBit(timer.largestBytes() / 2))));
    }
    return new NetworkMeasurements(
        pairs, guidelines, allToAll, neighbours, plan, lateSums, timer.clocks());
  }

  private static LateSum lateSum(JobTimer timer, int bytes) throws InterruptedException {
    Tuning usual = timer.tuning();
    Tuning fixed = usual.withMethods(false, usual.sharedWindow());
    Tuning aware = usual.withMethods(true, usual.sharedWindow());
    timer.tune(fixed);
    Route fixedRoute = timer.allReduceRoute(bytes);
    double late =
        LATENESS
            * timer.race(List.of(new CommunicationPattern.AllReduce(bytes))).getFirst().median();
    var sum = new CommunicationPattern.LateAllReduce(bytes, Math.round(late * 1e9));
    timer.tune(aware);
    List<RoundTimes> times = timer.race(List.of(new CommunicationPattern.Tuned(fixed, sum), sum));
    Route awareRoute = timer.allReduceRoute(bytes);
    timer.tune(usual);
    return new LateSum(
        bytes, late, fixedRoute, times.get(0).median(), awareRoute, times.get(1).median());
  }
}
