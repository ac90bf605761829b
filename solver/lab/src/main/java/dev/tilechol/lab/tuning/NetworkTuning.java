package dev.tilechol.lab.tuning;

import dev.tilechol.comm.cost.CostFit;
import dev.tilechol.comm.endpoint.Protocol;
import dev.tilechol.comm.endpoint.Reduction;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.comm.endpoint.Tuning.Sums;
import dev.tilechol.lab.network.CommunicationPattern;
import dev.tilechol.lab.network.CommunicationPattern.PingPong;
import dev.tilechol.lab.network.Crossover;
import dev.tilechol.lab.network.Guideline;
import dev.tilechol.lab.network.Guideline.Verdict;
import dev.tilechol.lab.network.PairTimes;
import dev.tilechol.lab.network.PatternTimer;
import dev.tilechol.lab.network.RoundTimes;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * The tuning that a job's timings call for. A choice stays as it was unless another is shown to be
 * faster, so that noise changes nothing.
 *
 * @param before the guidelines under the tuning that the job had
 * @param after those under the new one
 */
public record NetworkTuning(Tuning tuning, CostFit fit, List<Verdict> before, List<Verdict> after) {
  private static final List<Integer> PACKET_SIZES =
      List.of(256, 2 << 10, 8 << 10, 16 << 10, 32 << 10, Tuning.MOST_BUFFERED_BYTES);

  /** On fewer ranks, combining saves no message, so any difference would be noise. */
  private static final int COMBINING_RANKS = 4;

  /** Collective; it leaves the job with the new tuning. */
  public static NetworkTuning measure(PatternTimer timer) throws InterruptedException {
    List<Verdict> before = Guideline.checkAll(timer);
    Tuning start = timer.tuning();
    // Collectives are made of messages, so those come first.
    timer.tune(start.withMaxBufferedBytes(maxBufferedBytes(timer)));
    int combined =
        timer.ranks() < COMBINING_RANKS
            ? start.maxCombinedBytes()
            : Crossover.ofAllToAll(timer).improve(start.maxCombinedBytes());
    timer.tune(timer.tuning().withMaxCombinedBytes(combined).withSums(sums(timer)));
    List<Verdict> after = timer.tuning().equals(start) ? before : Guideline.checkAll(timer);
    if (GuidelineRepairs.apply(timer, after)) {
      after = Guideline.checkAll(timer);
    }
    CostFit fit = CostFit.maxRate(PairTimes.measure(timer, 1).byRanks());
    return new NetworkTuning(timer.tuning().withLink(fit.model().link(1)), fit, before, after);
  }

  private static int maxBufferedBytes(PatternTimer timer) throws InterruptedException {
    Tuning packets = timer.tuning().withMaxBufferedBytes(PACKET_SIZES.getLast());
    Tuning direct = timer.tuning().withMaxBufferedBytes(Protocol.MAX_IMMEDIATE_BYTES);
    Crossover times =
        Crossover.of(
            timer,
            PACKET_SIZES,
            bytes -> new CommunicationPattern.Tuned(packets, PingPong.of(bytes)),
            bytes -> new CommunicationPattern.Tuned(direct, PingPong.of(bytes)));
    return Math.max(Protocol.MAX_IMMEDIATE_BYTES, times.improve(timer.tuning().maxBufferedBytes()));
  }

  private static Sums sums(PatternTimer timer) throws InterruptedException {
    List<Integer> sizes = timer.affordable(Guideline.SUM_SIZES, timer.ranks());
    Map<Reduction, List<RoundTimes>> times = raceSums(timer, sizes);
    Sums present = timer.tuning().sums();
    Sums best = present;
    for (Reduction whenShort : Reduction.values()) {
      for (Reduction whenLong : Reduction.values()) {
        // Of sizes past the last, nothing is known, so it stands for them.
        for (int maxShortBytes : sizes.subList(0, sizes.size() - 1)) {
          var next = new Sums(whenShort, maxShortBytes, whenLong);
          best = score(under(next, sizes, times)) < score(under(best, sizes, times)) ? next : best;
        }
      }
    }
    List<RoundTimes> old = under(present, sizes, times);
    List<RoundTimes> chosen = under(best, sizes, times);
    return IntStream.range(0, sizes.size()).anyMatch(i -> old.get(i).slowerThan(chosen.get(i)))
        ? best
        : present;
  }

  private static Map<Reduction, List<RoundTimes>> raceSums(PatternTimer timer, List<Integer> sizes)
      throws InterruptedException {
    Tuning punctual = timer.tuning().withMethods(false, timer.tuning().sharedWindow());
    List<CommunicationPattern> patterns = new ArrayList<>();
    for (Reduction algorithm : Reduction.values()) {
      Tuning always = punctual.withSums(new Sums(algorithm, 0, algorithm));
      sizes.forEach(
          bytes ->
              patterns.add(
                  new CommunicationPattern.Tuned(
                      always, new CommunicationPattern.AllReduce(bytes))));
    }
    List<RoundTimes> all = timer.race(patterns);
    Map<Reduction, List<RoundTimes>> times = new EnumMap<>(Reduction.class);
    for (Reduction algorithm : Reduction.values()) {
      int first = times.size() * sizes.size();
      times.put(algorithm, all.subList(first, first + sizes.size()));
    }
    return times;
  }

  private static List<RoundTimes> under(
      Sums sums, List<Integer> sizes, Map<Reduction, List<RoundTimes>> times) {
    return IntStream.range(0, sizes.size())
        .mapToObj(i -> Objects.requireNonNull(times.get(sums.forBytes(sizes.get(i)))).get(i))
        .toList();
  }

  /** Logarithms make every size count alike. */
  private static double score(List<RoundTimes> times) {
    return times.stream().mapToDouble(each -> Math.log(each.median())).sum();
  }
}
