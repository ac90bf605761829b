package dev.tilechol.benchmarks.replay;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.benchmarks.frame.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Simulates 16 ranks of 16 cores on a large problem, from a real run of 16 emulated ranks, so that
 * partial sums and splits cost what they really do. The peer is a plain run on one core. The
 * machine's speed drifts, so a {@link Yardstick} brings the peer's runs before and after each trace
 * to that trace's speed. The median round counts.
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
    Yardstick.Timed onOneCore(Bench bench, Yardstick yardstick, Path... files)
        throws IOException, InterruptedException {
      return yardstick.run(
          bench,
          Bench.under(
              "env JDK_JAVA_OPTIONS=-XX:+AlwaysPreTouch TILECHOL_JAVA_OPTS=-Xms%sg"
                  .formatted(heapGigabytes),
              bench.tilechol(arguments + " --memory " + heapGigabytes + "g", files)));
    }
  }

  private record Round(Path trace, double oneCoreSeconds, double simulatedSeconds) {
    double efficiency() {
      return oneCoreSeconds / CORES / simulatedSeconds;
    }
  }

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    var yardstick = new Yardstick();
    double kdOrder = peer(bench, "4096", KD_ORDER.onOneCore(bench, yardstick));
    double before = peer(bench, "1024", COARSE_FIRST.onOneCore(bench, yardstick));
    List<Path> traces = new ArrayList<>();
    try {
      List<Round> rounds = new ArrayList<>();
      while (rounds.size() < bench.launches()) {
        Path trace = Files.createTempFile("tilechol-trace", ".json");
        traces.add(trace);
        double gigaflops = TRACED.onOneCore(bench, yardstick, trace).gigaflops();
        double after = peer(bench, "1024", COARSE_FIRST.onOneCore(bench, yardstick));
        bench.figure("16 ranks: the yardstick's Gflop/s", gigaflops);
        rounds.add(round(bench, trace, Math.min(kdOrder, (before + after) / 2) / gigaflops));
        before = after;
      }
      rounds.sort(Comparator.comparingDouble(Round::efficiency));
      describe(bench, rounds.get((rounds.size() - 1) / 2));
    } finally {
      for (Path trace : traces) {
        Files.delete(trace);
      }
    }
  }

  /**
   * The run's time in tasks, as the gigaflops that the yardstick would do in it. A replay's prices
   * leave out the time between the traced tasks, so this does too.
   */
  private static double peer(Bench bench, String tileSize, Yardstick.Timed run) {
    FinishedProcess launch = run.launch();
    double seconds =
        run.share() * launch.number("seconds.factor") * launch.number("analysis.utilization");
    bench.figure("one core: seconds in tasks, with tiles of " + tileSize, seconds);
    bench.figure("  the same in the yardstick's Gflop", seconds * run.gigaflops());
    return seconds * run.gigaflops();
  }

  private static Round round(Bench bench, Path trace, double oneCore)
      throws IOException, InterruptedException {
    bench.figure("  processor seconds in tasks", ReplayAccuracy.cpuSecondsInTasks(trace));
    bench.figure("  seconds of one core at that speed", oneCore);
    var round = new Round(trace, oneCore, simulate(bench, trace, "--threads 16"));
    bench.figure("  simulated efficiency", round.efficiency());
    return round;
  }

  private static void describe(Bench bench, Round median) throws IOException, InterruptedException {
    Path trace = median.trace();
    bench.note("the median round");
    bench.atMost("  megabytes in the page", pageBytes(bench, trace) / 1e6, 5);
    bench.figure(
        "  simulated efficiency of one core each",
        median.oneCoreSeconds() / 16 / simulate(bench, trace, "--threads 1"));
    bench.figure(
        "  simulated efficiency of four cores each",
        median.oneCoreSeconds() / 64 / simulate(bench, trace, "--threads 4"));
    bench.atLeast("  simulated efficiency of 16 cores each", median.efficiency(), 0.7);
    for (String variant : VARIANTS) {
      simulate(bench, trace, "--threads 16 " + variant);
    }
  }

  private static double pageBytes(Bench bench, Path trace)
      throws IOException, InterruptedException {
    Path page = Files.createTempFile("tilechol-page", ".html");
    try {
      FinishedProcess.of(bench.tilechol("report FILE --report FILE", trace, page));
      return (double) Files.size(page);
    } finally {
      Files.delete(page);
    }
  }

  private static double simulate(Bench bench, Path trace, String options)
      throws IOException, InterruptedException {
    double seconds =
        FinishedProcess.of(bench.tilechol("replay FILE " + options, trace))
            .number("predicted_seconds");
    bench.figure("  simulated seconds with " + options, seconds);
    return seconds;
  }
}
