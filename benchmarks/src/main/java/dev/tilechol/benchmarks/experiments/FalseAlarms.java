package dev.tilechol.benchmarks.experiments;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.Launch;
import dev.tilechol.benchmarks.frame.Topic;
import dev.tilechol.solver.experiments.Comparison;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * One long comparison of a configuration with itself, cut into disjoint short ones.
 *
 * <p>A coin decides which launch of a round is A's. With equal configurations the times would have
 * been the same had the coins fallen otherwise, so trying every fall gives the exact chance of a
 * false alarm on these times, whatever their drift and outliers.
 */
public final class FalseAlarms implements Topic {
  private static final int ROUNDS = 60;

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    var command = new ArrayList<>(bench.tilechol("compare --launches " + ROUNDS));
    command.addAll(List.of("--a", "factor --grid 1024", "--b", "factor --grid 1024"));
    Launch pool = Launch.of(command);
    double[] a = pool.texts("a.times.*").stream().mapToDouble(Double::parseDouble).toArray();
    double[] b = pool.texts("b.times.*").stream().mapToDouble(Double::parseDouble).toArray();
    bench.figure("ratio over all " + ROUNDS + " rounds", pool.number("ratio"));
    bench.figure("its p-value", pool.number("p_value"));
    for (int launches : List.of(5, 10)) {
      int comparisons = ROUNDS / launches;
      int raised = 0;
      int possible = 0;
      for (int first = 0; first < ROUNDS; first += launches) {
        raised += alarms(a, b, first, launches, 0) ? 1 : 0;
        for (int coins = 0; coins < 1 << launches; coins++) {
          possible += alarms(a, b, first, launches, coins) ? 1 : 0;
        }
      }
      bench.figure(
          "alarms in %s comparisons of %s launches".formatted(comparisons, launches), raised);
      bench.atMost(
          "  their chance, over every fall of the coins",
          (double) possible / (comparisons << launches),
          Comparison.LEVEL);
    }
  }

  /** Each set bit of the coins swaps the two launches of one round. */
  private static boolean alarms(double[] a, double[] b, int first, int launches, int coins) {
    double[] left = new double[launches];
    double[] right = new double[launches];
    for (int round = 0; round < launches; round++) {
      boolean swapped = ((coins >> round) & 1) == 1;
      left[round] = (swapped ? b : a)[first + round];
      right[round] = (swapped ? a : b)[first + round];
    }
    return Comparison.of(left, right).differs();
  }
}
