package dev.tilechol.benchmarks.replay;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.benchmarks.frame.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Compares what replay predicts from a trace of one thread with real reruns. Needs two cores. */
public final class ReplayAccuracy implements Topic {
  public static final ReplayAccuracy NESTED =
      new ReplayAccuracy("--grid 524288 --factorization nested", 0.2, "bandwidth=20MB/s");

  public static final ReplayAccuracy FLAT =
      new ReplayAccuracy("--grid 65536 --tile-size 1024", 0.15, "latency=30ms", "bandwidth=40MB/s");

  private static final String TWO_RANKS = "--ranks 2 --threads 1";

  private final String problem;
  private final double allowedError;
  private final List<String> reruns = new ArrayList<>(List.of("--threads 2", TWO_RANKS));

  private ReplayAccuracy(String problem, double allowedError, String... faults) {
    this.problem = problem;
    this.allowedError = allowedError;
    for (String fault : faults) {
      reruns.add(TWO_RANKS + " --perturb " + fault);
    }
  }

  private record Pair(double predicted, double real) {
    double ratio() {
      return predicted / real;
    }
  }

  /** The machine's speed drifts, so each round has a trace of its own. */
  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    Map<String, List<Pair>> rows = new LinkedHashMap<>();
    Path trace = Files.createTempFile("tilechol-trace", ".json");
    try {
      for (int round = 0; round < bench.launches(); round++) {
        factor(bench, "--threads 1 --trace FILE", trace);
        for (String options : reruns) {
          double real = factor(bench, options).number("seconds.factor");
          double predicted = replay(bench, trace, options).number("predicted_seconds");
          rows.computeIfAbsent(options, _ -> new ArrayList<>()).add(new Pair(predicted, real));
        }
      }
    } finally {
      Files.delete(trace);
    }
    rows.forEach((what, pairs) -> compare(bench, what, pairs));
  }

  private FinishedProcess factor(Bench bench, String options, Path... files)
      throws IOException, InterruptedException {
    return FinishedProcess.of(
        bench.tilechol("factor --kernel exponential " + problem + " " + options, files));
  }

  private static FinishedProcess replay(Bench bench, Path trace, String options)
      throws IOException, InterruptedException {
    return FinishedProcess.of(bench.tilechol("replay FILE " + options, trace));
  }

  private void compare(Bench bench, String what, List<Pair> pairs) {
    pairs.sort(Comparator.comparingDouble(Pair::ratio));
    Pair median = pairs.get(pairs.size() / 2);
    bench.note(what);
    bench.figure("  simulated seconds", median.predicted());
    bench.figure("  real seconds", median.real());
    bench.figure("  least ratio of the two in any round", pairs.getFirst().ratio());
    bench.figure("  greatest ratio", pairs.getLast().ratio());
    bench.atMost(
        "  relative error of the median round", Math.abs(median.ratio() - 1), allowedError);
  }
}
