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

  private record Case(String name, String arguments, Predicate<List<Phase>> isRight) {}

  // Slow tasks start after the first columns, where they would multiply the JVM's warm-up.
  private static final List<Case> CASES =
      List.of(
          new Case(
              "healthy: compute for 85% of the run",
              "factor --grid 32768 --threads 2", phases -> share(phases, Cause.COMPUTE) >= 0.85),
          new Case(
              "slow potrf: critical-path, potrf",
              SMALL + "--threads 2 --perturb slow-task=potrf:40@0.2-1",
              phases -> blames(phases, Cause.CRITICAL_PATH, "potrf")),
          new Case(
              "latency: communication, latency",
              SMALL + "--ranks 2 --perturb latency=30ms",
              phases -> blames(phases, Cause.COMMUNICATION, "latency")),
          new Case(
              "bandwidth: communication, bandwidth",
              SMALL + "--ranks 2 --perturb bandwidth=20MB/s",
              phases -> blames(phases, Cause.COMMUNICATION, "bandwidth")),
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
              Verdicts::showsLinkThenChain));

  private final boolean acrossRanks;

  /** Takes the cases on two ranks, or those on one. */
  public Verdicts(boolean acrossRanks) {
    this.acrossRanks = acrossRanks;
  }

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    for (Case planted : CASES) {
      if (planted.arguments().contains("--ranks") != acrossRanks) {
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
    return worst.cause() == cause && worst.evidence().contains(culprit);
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
