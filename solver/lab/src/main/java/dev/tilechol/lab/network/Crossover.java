package dev.tilechol.lab.network;

import dev.tilechol.comm.endpoint.Exchange.Routing;
import dev.tilechol.lab.network.CommunicationPattern.AllToAll;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** The times of two patterns at rising sizes, of which one is meant for the small sizes. */
public record Crossover(List<Integer> sizes, List<RoundTimes> small, List<RoundTimes> large) {
  private static final List<Integer> BLOCKS =
      List.of(8, 256, 1 << 10, 4 << 10, 16 << 10, 64 << 10, 256 << 10);

  public static Crossover of(
      PatternTimer timer,
      List<Integer> sizes,
      IntFunction<CommunicationPattern> small,
      IntFunction<CommunicationPattern> large)
      throws InterruptedException {
    List<RoundTimes> times =
        timer.race(
            Stream.concat(sizes.stream().map(small::apply), sizes.stream().map(large::apply))
                .toList());
    return new Crossover(
        sizes, times.subList(0, sizes.size()), times.subList(sizes.size(), times.size()));
  }

  /** Bruck's all-to-all against the direct one, by the size of a block. */
  public static Crossover ofAllToAll(PatternTimer timer) throws InterruptedException {
    return of(
        timer,
        blocks(timer),
        bytes -> new AllToAll(bytes, Routing.COMBINED),
        bytes -> new AllToAll(bytes, Routing.DIRECT));
  }

  static List<Integer> blocks(PatternTimer timer) {
    return timer.affordable(BLOCKS, timer.ranks());
  }

  /** The size up to which the small pattern should be used, or 0 for none. */
  private int best() {
    int best = 0;
    double gain = 0;
    double bestGain = 0;
    for (int i = 0; i < sizes.size(); i++) {
      // Ratios make every size count alike.
      gain += Math.log(large.get(i).median() / (RoundTimes.SLACK * small.get(i).median()));
      if (gain > bestGain) {
        best = sizes.get(i);
        bestGain = gain;
      }
    }
    return best;
  }

  /**
   * The best threshold if it is shown to beat the present one at some size, and else the present.
   */
  public int improve(int present) {
    int best = best();
    for (int i = 0; i < sizes.size(); i++) {
      if (under(present, i).slowerThan(under(best, i))) {
        return best;
      }
    }
    return present;
  }

  private RoundTimes under(int threshold, int index) {
    return (sizes.get(index) <= threshold ? small : large).get(index);
  }
}
