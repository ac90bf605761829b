package dev.tilechol.benchmarks.diagnosis;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.benchmarks.frame.Topic;
import java.io.IOException;
import java.util.List;

/** Sets runs badly, adds the options that they suggest, and sets the gain beside the prediction. */
public final class FollowedAdvice implements Topic {
  private static final String OPTIONS = "analysis.phases.*.try.options.*";

  private static final String HEAP_PROBLEM = "--grid 65536 --memory ";

  /** A badly set run, and the options that are known to mend it. */
  private record Case(String fault, String arguments, String cure) {}

  private static final List<Case> CASES =
      List.of(
          new Case("tiles too small", "--grid 20000 --tile-size 96", "--tile-size 320"),
          new Case("tiles too large", "--grid 20000 --tile-size 10000", "--tile-size 320"),
          new Case("idle cores", "--grid 131072 --threads 1", "--threads 2"),
          new Case("flat", "--grid 50000 --factorization flat", "--factorization nested"),
          new Case(
              "process grid", "--grid 32768 --ranks 2 --process-grid 1x2", "--process-grid 2x1"),
          new Case(
              "lookahead",
              "--grid 20000 --ranks 2 --lookahead 0 --perturb latency=20ms",
              "--lookahead 1"));

  private static final List<String> HEALTHY =
      List.of("--grid 65536", "--grid 20000 --tile-size 512 --tolerance 1e-8");

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    for (Case bad : CASES) {
      follow(bench, bad);
    }
    follow(bench, new Case("least heap", HEAP_PROBLEM + leastHeap(bench), "--memory 2g"));
    for (String arguments : HEALTHY) {
      FinishedProcess run = factor(bench, arguments);
      bench.atMost("healthy, " + arguments + ": options to try", run.texts(OPTIONS).size(), 0);
      bench.atMost("  share of the command spent on advice", stage(run, "advising"), 0.01);
      bench.atLeast("  share of the command in its stages", stage(run, ".*"), 0.99);
    }
  }

  private static void follow(Bench bench, Case bad) throws IOException, InterruptedException {
    FinishedProcess before = factor(bench, bad.arguments());
    String options = String.join(" ", before.texts(OPTIONS));
    double seconds = before.number("seconds.factor");
    bench.figure(bad.fault() + ", " + bad.arguments() + ": seconds", seconds);
    if (options.isEmpty()) {
      double mended = factor(bench, bad.arguments() + " " + bad.cure()).number("seconds.factor");
      bench.atMost("  nothing to try; speed-up with " + bad.cure(), seconds / mended, 1.5);
      return;
    }
    FinishedProcess after = factor(bench, bad.arguments() + " " + options);
    bench.figure(
        "  with " + options + ": predicted speed-up",
        seconds / before.number("analysis.phases.*.try.predicted_seconds"));
    bench.atLeast("  measured speed-up", seconds / after.number("seconds.factor"), 1.1);
    bench.figure("  share of the first command spent on advice", stage(before, "advising"));
  }

  /** A heap is slow only just above the size that is too small, so that size is searched for. */
  private static String leastHeap(Bench bench) throws InterruptedException {
    int enough = 640;
    for (int step = 256; step >= 16; step /= 2) {
      try {
        FinishedProcess.of(bench.tilechol("factor " + HEAP_PROBLEM + (enough - step) + "m"));
        enough -= step;
      } catch (IOException _) {
        bench.note("  " + (enough - step) + "m is too small");
      }
    }
    // The need varies a little with the order of the tasks.
    return (enough + 8) + "m";
  }

  private static FinishedProcess factor(Bench bench, String arguments)
      throws IOException, InterruptedException {
    return bench.median(bench.tilechol("factor " + arguments));
  }

  /** The share of the whole command that went into the stages whose names match. */
  private static double stage(FinishedProcess run, String pattern) {
    List<String> names = run.texts("analysis.stages.*.name");
    double seconds = 0;
    for (int i = 0; i < names.size(); i++) {
      seconds +=
          names.get(i).matches(pattern) ? run.number("analysis.stages." + i + ".seconds") : 0;
    }
    return seconds / run.number("seconds.total");
  }
}
