package dev.tilechol.benchmarks.replay;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.Launch;
import dev.tilechol.benchmarks.frame.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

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

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    Path trace = Files.createTempFile("tilechol-trace", ".json");
    Path rerun = Files.createTempFile("tilechol-trace", ".json");
    try {
      Launch.of(bench.tilechol(FACTOR + "--threads 1 --trace FILE", trace));
      List<Launch> real =
          bench.medians(RERUNS.stream().map(options -> bench.tilechol(FACTOR + options)).toList());
      for (int i = 0; i < RERUNS.size(); i++) {
        double predicted = replay(bench, trace, RERUNS.get(i)).number("predicted_seconds");
        compare(bench, RERUNS.get(i), predicted, real.get(i).number("seconds.factor"));
      }
      for (String layout : LAYOUTS) {
        Launch.of(bench.tilechol(FACTOR + layout + " --trace FILE", rerun));
        double predicted = replay(bench, trace, layout).number("predicted_work_seconds");
        compare(bench, "work of " + layout, predicted, cpuSecondsInTasks(rerun));
      }
    } finally {
      Files.delete(trace);
      Files.delete(rerun);
    }
  }

  private static Launch replay(Bench bench, Path trace, String options)
      throws IOException, InterruptedException {
    return Launch.of(bench.tilechol("replay FILE " + options, trace));
  }

  private static double cpuSecondsInTasks(Path trace) throws IOException {
    List<String> nanos =
        new Launch(0, 0, Files.readString(trace))
            .texts("traceEvents.*.args.notes.(serial|parts)_ns");
    return nanos.stream().mapToDouble(Double::parseDouble).sum() / 1e9;
  }

  private static void compare(Bench bench, String what, double predicted, double real) {
    bench.note(what);
    bench.figure("  simulated seconds", predicted);
    bench.figure("  real seconds", real);
    bench.atMost("  relative error", Math.abs(predicted / real - 1), ALLOWED_ERROR);
  }
}
