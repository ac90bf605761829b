package dev.tilechol.benchmarks.replay;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.Launch;
import dev.tilechol.benchmarks.frame.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Future;

/**
 * Simulates 16 ranks of 16 cores on a large problem, from a real run of 16 emulated ranks, so that
 * partial sums and splits cost what they really do. The peer is a plain run on one core. The
 * machine's speed drifts, so the two runs go side by side, on a core each.
 */
public final class SimulatedScaling implements Topic {
  private static final String FACTOR = "factor --grid 262144 --kernel exponential --threads 1 ";

  /** The best tile size that was found behind a coarse tile, and the best in k-d order. */
  private static final Run COARSE_FIRST = new Run(FACTOR + "--tile-size 1024", 6);

  private static final Run KD_ORDER = new Run(FACTOR + "--tile-size 4096", 9);

  private static final Run TRACED = new Run(FACTOR + "--ranks 16 --trace FILE", 11);

  private static final int CORES = 256;

  /** Each departs from the defaults in one way. */
  private static final List<String> VARIANTS =
      List.of(
          "--disable moldable",
          "--perturb priorities=off",
          "--lookahead 1",
          "--lookahead 8",
          "--lookahead 24",
          "--process-grid 16x1",
          "--process-grid 4x4",
          "--multicast star",
          "--multicast chain",
          "--disable early-bird");

  private record Run(String arguments, int heapGigabytes) {
    /**
     * In a virtual machine, the first use of a page can take milliseconds, which would land in
     * random tasks. So every run touches its heap beforehand.
     */
    List<String> onCore(int core, Bench bench, Path... files) {
      return Bench.under(
          "taskset -c %s env JDK_JAVA_OPTIONS=-XX:+AlwaysPreTouch TILECHOL_JAVA_OPTS=-Xms%sg"
              .formatted(core, heapGigabytes),
          bench.tilechol(arguments + " --memory " + heapGigabytes + "g", files));
    }
  }

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    double kdShare = kdShare(bench);
    bench.figure("one core: time of tiles of 4096 over that of 1024", kdShare);
    Path trace = Files.createTempFile("tilechol-trace", ".json");
    try {
      double oneCore = Math.min(1, kdShare) * fastestWhileTracing(bench, trace);
      bench.figure("16 ranks: processor seconds in tasks", ReplayAccuracy.cpuSecondsInTasks(trace));
      bench.atMost("  megabytes in the page", pageBytes(bench, trace) / 1e6, 5);
      bench.figure(
          "  simulated efficiency of one core each",
          oneCore / 16 / simulate(bench, trace, "--threads 1"));
      bench.figure(
          "  simulated efficiency of four cores each",
          oneCore / 64 / simulate(bench, trace, "--threads 4"));
      bench.atLeast(
          "  simulated efficiency of 16 cores each",
          oneCore / CORES / simulate(bench, trace, "--threads 16"),
          0.7);
      for (String variant : VARIANTS) {
        simulate(bench, trace, "--threads 16 " + variant);
      }
    } finally {
      Files.delete(trace);
    }
  }

  private static double kdShare(Bench bench) throws IOException, InterruptedException {
    try (var _ = new CoreExchange("4096")) {
      Future<Launch> kdOrder = startOnSecondCore(bench, KD_ORDER);
      double coarseFirst = secondsInTasks(Launch.of(COARSE_FIRST.onCore(0, bench)));
      return secondsInTasks(LongTurns.await(kdOrder)) / coarseFirst;
    }
  }

  /** Repeats the peer, so that no part of the trace has the machine to itself. */
  private static double fastestWhileTracing(Bench bench, Path trace)
      throws IOException, InterruptedException {
    Future<Launch> traced = startOnSecondCore(bench, TRACED, trace);
    double least = Double.POSITIVE_INFINITY;
    try (var _ = new CoreExchange("--trace")) {
      do {
        double seconds = secondsInTasks(Launch.of(COARSE_FIRST.onCore(0, bench)));
        bench.figure("  seconds in tasks, with tiles of 1024", seconds);
        least = Math.min(least, seconds);
      } while (!traced.isDone());
    }
    LongTurns.await(traced);
    return least;
  }

  /** A replay's prices leave out the time between the traced tasks, so the peer's time does too. */
  private static double secondsInTasks(Launch oneWorker) {
    return oneWorker.number("seconds.factor") * oneWorker.number("analysis.utilization");
  }

  private static Future<Launch> startOnSecondCore(Bench bench, Run run, Path... files) {
    return LongTurns.start(bench, run.onCore(1, bench, files));
  }

  private static double pageBytes(Bench bench, Path trace)
      throws IOException, InterruptedException {
    Path page = Files.createTempFile("tilechol-page", ".html");
    try {
      Launch.of(bench.tilechol("report FILE --report FILE", trace, page));
      return (double) Files.size(page);
    } finally {
      Files.delete(page);
    }
  }

  private static double simulate(Bench bench, Path trace, String options)
      throws IOException, InterruptedException {
    double seconds =
        Launch.of(bench.tilechol("replay FILE " + options, trace)).number("predicted_seconds");
    bench.figure("  simulated seconds with " + options, seconds);
    return seconds;
  }
}
