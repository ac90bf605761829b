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
  private static final String FACTOR = "factor --grid 65536 --kernel exponential --tile-size 1024 ";
  private static final double ALLOWED_ERROR = 0.15;

  private static final List<String> RERUNS =
      List.of(
          "--threads 2",
          "--ranks 2 --threads 1",
          "--ranks 2 --threads 1 --perturb latency=30ms",
          "--ranks 2 --threads 1 --perturb bandwidth=40MB/s");

  /** These cut each tile's sum into tasks that the trace lacks, and keep diagonal tiles whole. */
  private static final List<String> LAYOUTS =
      List.of("--ranks 16 --threads 1", "--ranks 16 --threads 1 --process-grid 16x1");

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
    Path rerun = Files.createTempFile("tilechol-trace", ".json");
    try {
      for (int round = 0; round < bench.launches(); round++) {
        factor(bench, "--threads 1 --trace FILE", trace);
        for (String options : RERUNS) {
          double real = factor(bench, options).number("seconds.factor");
          double predicted = replay(bench, trace, options).number("predicted_seconds");
          rows.computeIfAbsent(options, _ -> new ArrayList<>()).add(new Pair(predicted, real));
        }
        for (String layout : LAYOUTS) {
          LongTurns.run(bench, bench.tilechol(FACTOR + layout + " --trace FILE", rerun));
          double predicted = replay(bench, trace, layout).number("predicted_work_seconds");
          rows.computeIfAbsent("work of " + layout, _ -> new ArrayList<>())
              .add(new Pair(predicted, cpuSecondsInTasks(rerun)));
        }
      }
    } finally {
      Files.delete(trace);
      Files.delete(rerun);
    }
    rows.forEach((what, pairs) -> compare(bench, what, pairs));
  }

  private static FinishedProcess factor(Bench bench, String options, Path... files)
      throws IOException, InterruptedException {
    return FinishedProcess.of(bench.tilechol(FACTOR + options, files));
  }

  private static FinishedProcess replay(Bench bench, Path trace, String options)
      throws IOException, InterruptedException {
    return FinishedProcess.of(bench.tilechol("replay FILE " + options, trace));
  }

  static double cpuSecondsInTasks(Path trace) throws IOException {
    List<String> nanos =
        new FinishedProcess(0, 0, Files.readString(trace))
            .texts("traceEvents.*.args.notes.(serial|parts)_ns");
    return nanos.stream().mapToDouble(Double::parseDouble).sum() / 1e9;
  }

  private static void compare(Bench bench, String what, List<Pair> pairs) {
    pairs.sort(Comparator.comparingDouble(Pair::ratio));
    Pair median = pairs.get(pairs.size() / 2);
    bench.note(what);
    bench.figure("  simulated seconds", median.predicted());
    bench.figure("  real seconds", median.real());
    bench.figure("  least ratio of the two in any round", pairs.getFirst().ratio());
    bench.figure("  greatest ratio", pairs.getLast().ratio());
    bench.atMost(
        "  relative error of the median round", Math.abs(median.ratio() - 1), ALLOWED_ERROR);
  }
}
