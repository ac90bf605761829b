package dev.tilechol.benchmarks.replay;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.Launch;
import dev.tilechol.benchmarks.frame.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Simulates 16 ranks of 16 cores on a large problem, from a real run of 16 emulated ranks, so that
 * partial sums and splits cost what they really do. The time of one core is the least sum of tasks
 * among the tile sizes, so those traces may use all cores. It leaves out pauses, as the replay of
 * ranks that shared cores does.
 */
public final class SimulatedScaling implements Topic {
  private static final String FACTOR =
      "factor --grid 262144 --kernel exponential --memory 12g --trace FILE ";

  /** The best that were found with a coarse tile first, and in k-d order. */
  private static final List<Integer> TILE_SIZES = List.of(1024, 4096);

  /**
   * In a virtual machine, the first use of a page can take milliseconds, which would land in random
   * tasks. So every traced run touches its heap beforehand.
   */
  private static final String TOUCHED =
      "env JDK_JAVA_OPTIONS=-XX:+AlwaysPreTouch TILECHOL_JAVA_OPTS=-Xms10g";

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

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    Path trace = Files.createTempFile("tilechol-trace", ".json");
    try {
      double oneCore = Double.POSITIVE_INFINITY;
      for (int tileSize : TILE_SIZES) {
        trace(bench, "--tile-size " + tileSize, trace);
        double seconds = ReplayAccuracy.cpuSecondsInTasks(trace);
        bench.figure("one rank, tiles of " + tileSize + ": processor seconds in tasks", seconds);
        oneCore = Math.min(oneCore, seconds);
      }
      trace(bench, "--ranks 16 --threads 1", trace);
      bench.figure("16 ranks: processor seconds in tasks", ReplayAccuracy.cpuSecondsInTasks(trace));
      bench.atMost("  megabytes in the page", pageBytes(bench, trace) / 1e6, 5);
      bench.figure(
          "  simulated efficiency of one core each",
          oneCore / 16 / simulate(bench, trace, "--threads 1"));
      bench.figure(
          "  simulated efficiency of four cores each",
          oneCore / 64 / simulate(bench, trace, "--threads 4"));
      for (String variant : VARIANTS) {
        simulate(bench, trace, "--threads 16 " + variant);
      }
      bench.atLeast(
          "  simulated efficiency of 16 cores each",
          oneCore / CORES / simulate(bench, trace, "--threads 16"),
          0.7);
    } finally {
      Files.delete(trace);
    }
  }

  private static void trace(Bench bench, String options, Path trace)
      throws IOException, InterruptedException {
    Launch.of(Bench.under(TOUCHED, bench.tilechol(FACTOR + options, trace)));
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
