package dev.tilechol.benchmarks.diagnosis;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.benchmarks.frame.Topic;
import dev.tilechol.instrumentation.api.Cause;
import dev.tilechol.instrumentation.api.Phase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/** Plants each fault in real runs, and counts the right verdicts. */
public final class Verdicts implements Topic {
  private static final int RUNS = 10;
  private static final String SMALL = "factor --grid 6144 --tile-size 512 ";
  private static final String NESTED = "factor --factorization nested ";
  private static final String SMALL_NESTED = NESTED + "--grid 16384 ";

  private record Case(String name, String arguments, Predicate<List<Phase>> isRight) {}

  // Slow tasks start after the first columns, where they would multiply the JVM's warm-up.
  private static final List<Case> CASES =
      List.of(
          new Case(
              "healthy: compute for 85% of the run",
              "factor --grid 32768 --threads 2 --factorization flat",
              phases -> share(phases, Cause.COMPUTE) >= 0.85),
          new Case(
              "slow potrf: critical-path, potrf",
              SMALL + "--threads 2 --perturb slow-task=potrf:40@0.2-1",
              phases -> blames(phases, Cause.CRITICAL_PATH, "potrf")),
          new Case(
              "latency: communication, latency",
              SMALL + "--ranks 2 --perturb latency=30ms",
              phases -> blames(phases, Cause.COMMUNICATION, "limit was latency")),
          new Case(
              "bandwidth: communication, bandwidth",
              SMALL + "--ranks 2 --perturb bandwidth=20MB/s",
              phases -> blames(phases, Cause.COMMUNICATION, "limit was bandwidth")),
          new Case(
              "slow rank: imbalance, rank 1",
              SMALL + "--ranks 2 --perturb slow-rank=1:4",
              phases -> blames(phases, Cause.IMBALANCE, "rank 1")),
          new Case(
              "priorities off: priority",
              SMALL + "--threads 2 --perturb slow-task=potrf:15@0.2-1 --perturb priorities=off",
              phases -> blames(phases, Cause.PRIORITY, "")),
          new Case(
              "slow link, then slow potrf: both, in that order",
              SMALL + "--ranks 2 --perturb latency=80ms@0-0.5 --perturb slow-task=potrf:40@0.5-1",
              Verdicts::showsLinkThenChain),
          new Case(
              "healthy: no waiting for 85% of the run",
              NESTED + "--grid 65536 --threads 2",
              phases -> share(phases, Cause.COMPUTE) + share(phases, Cause.JVM) >= 0.85),
          new Case(
              "slow eliminate at the end: critical-path, eliminate, levels",
              SMALL_NESTED + "--threads 2 --perturb slow-task=eliminate:100@0.99-1",
              phases -> blames(phases, Cause.CRITICAL_PATH, "eliminate made up .* on level")),
          new Case(
              "slow merge: compute, with merge first",
              SMALL_NESTED + "--threads 2 --perturb slow-task=merge:10@0.2-1",
              phases -> longest(phases).evidence().matches(".*time: \\d+% in merge.*")),
          new Case(
              "latency: communication, latency",
              SMALL_NESTED + "--ranks 2 --perturb latency=10ms",
              phases -> blames(phases, Cause.COMMUNICATION, "limit was latency")),
          new Case(
              "bandwidth: communication, bandwidth",
              SMALL_NESTED + "--ranks 2 --perturb bandwidth=20MB/s",
              phases -> blames(phases, Cause.COMMUNICATION, "limit was bandwidth")),
          new Case(
              "slow rank: imbalance, rank 1",
              SMALL_NESTED + "--ranks 2 --perturb slow-rank=1:4",
              phases -> blames(phases, Cause.IMBALANCE, "rank 1")));

  private final boolean nested;
  private final boolean acrossRanks;

  /** Takes one factorization's cases on two ranks, or those on one. */
  public Verdicts(boolean nested, boolean acrossRanks) {
    this.nested = nested;
    this.acrossRanks = acrossRanks;
  }

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    for (Case planted : CASES) {
      if (planted.arguments().contains("--ranks") != acrossRanks
          || planted.arguments().startsWith(NESTED) != nested) {
        continue;
      }
      int right = 0;
      for (int run = 0; run < RUNS; run++) {
        List<Phase> phases = phasesOf(FinishedProcess.of(bench.tilechol(planted.arguments())));
        if (planted.isRight().test(phases)) {
          right++;
        } else {
          bench.note("  wrong: " + phases.stream().map(Verdicts::brief).toList());
        }
      }
      bench.atLeast(planted.name() + ", of " + RUNS + " runs", right, RUNS - 1);
    }
  }

  /** Whether the phase that lost the most has this cause, and names the culprit. */
  private static boolean blames(List<Phase> phases, Cause cause, String culprit) {
    Phase worst = phases.stream().max(Comparator.comparingDouble(Phase::secondsLost)).orElseThrow();
    return worst.cause() == cause && worst.evidence().matches(".*" + culprit + ".*");
  }

  private static Phase longest(List<Phase> phases) {
    return phases.stream().max(Comparator.comparingDouble(p -> p.end() - p.start())).orElseThrow();
  }

  /** Whether the two phases that lost the most are those two. */
  private static boolean showsLinkThenChain(List<Phase> phases) {
    return phases.stream()
        .sorted(Comparator.comparingDouble(Phase::secondsLost).reversed())
        .limit(2)
        .sorted(Comparator.comparingDouble(Phase::start))
        .map(Phase::cause)
        .toList()
        .equals(List.of(Cause.COMMUNICATION, Cause.CRITICAL_PATH));
  }

  private static double share(List<Phase> phases, Cause cause) {
    double seconds =
        phases.stream().filter(p -> p.cause() == cause).mapToDouble(p -> p.end() - p.start()).sum();
    return seconds / phases.getLast().end();
  }

  private static String brief(Phase phase) {
    return String.format(Locale.ROOT, "%s until %.2f s", phase.cause().label(), phase.end());
  }

  private static List<Phase> phasesOf(FinishedProcess launch) {
    List<String> causes = launch.texts("analysis.phases.*.cause");
    List<Phase> phases = new ArrayList<>();
    for (String label : causes) {
      String phase = "analysis.phases." + phases.size() + ".";
      phases.add(
          new Phase(
              launch.number(phase + "start"),
              launch.number(phase + "end"),
              Arrays.stream(Cause.values())
                  .filter(c -> c.label().equals(label))
                  .findAny()
                  .orElseThrow(),
              launch.number(phase + "seconds_lost"),
              launch.texts(phase + "evidence").getFirst(),
              "",
              Optional.empty()));
    }
    return phases;
  }
}
