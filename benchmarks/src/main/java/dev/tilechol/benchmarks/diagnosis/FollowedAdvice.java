package dev.tilechol.benchmarks.diagnosis;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.benchmarks.frame.Topic;
import java.io.IOException;
import java.util.List;

/** Sets runs badly, adds the options that they suggest, and sets the gain beside the prediction. */
public final class FollowedAdvice implements Topic {
  private static final String OPTIONS = "analysis.phases.*.try.options.*";

  private record Case(String fault, String arguments) {}

  private static final List<Case> CASES =
      List.of(
          new Case("tiles too small", "--grid 20000 --tile-size 96"),
          new Case("tiles too large", "--grid 20000 --tile-size 10000"),
          new Case("idle cores", "--grid 65536 --threads 1"),
          new Case("flat where nested wins", "--grid 50000 --factorization flat"),
          new Case("process grid", "--grid 20000 --ranks 8 --process-grid 1x8"),
          new Case("lookahead", "--grid 20000 --ranks 2 --lookahead 0 --perturb latency=20ms"),
          new Case("heap", "--grid 65536 --memory 330m"));

  private static final List<String> HEALTHY =
      List.of("--grid 65536", "--grid 20000 --tile-size 512 --tolerance 1e-8");

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    for (Case bad : CASES) {
      follow(bench, bad);
    }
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
      bench.atLeast("  options to try", 0, 1);
      return;
    }
    FinishedProcess after = factor(bench, bad.arguments() + " " + options);
    bench.figure(
        "  with " + options + ": predicted speed-up",
        seconds / before.number("analysis.phases.*.try.predicted_seconds"));
    bench.atLeast("  measured speed-up", seconds / after.number("seconds.factor"), 1.1);
    bench.figure("  share of the first command spent on advice", stage(before, "advising"));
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
