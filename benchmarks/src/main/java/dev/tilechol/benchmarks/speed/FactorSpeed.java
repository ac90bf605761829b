package dev.tilechol.benchmarks.speed;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.benchmarks.frame.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Whole commands at their defaults, beside those of version 0.1.0. */
public final class FactorSpeed implements Topic {
  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    if (!bench.hasRelease()) {
      bench.note("skipped: it needs --release");
      return;
    }
    List<String> small = bench.tilechol("factor --grid 65536");
    List<FinishedProcess> runs =
        bench.medians(
            List.of(
                small,
                bench.released(small),
                bench.tilechol("factor --grid 65536 --tolerance 1e-8")));
    describe(bench, "grid 65,536", runs.get(0));
    beside(bench, runs.get(0), runs.get(1), 2);
    describe(bench, "grid 65,536, flat", runs.get(2));
    bench.atMost(
        "  seconds.factor over 0.1.0's",
        runs.get(2).number("seconds.factor") / runs.get(1).number("seconds.factor"),
        1.1);

    List<String> large = bench.tilechol("factor --grid 262144");
    FinishedProcess released = FinishedProcess.of(bench.released(large));
    FinishedProcess grid = bench.median(large);
    describe(bench, "grid 262,144", grid);
    beside(bench, grid, released, 5);
    Path scattered = RandomTable.write(262_144);
    try {
      describe(
          bench,
          "262,144 random points",
          FinishedProcess.of(bench.tilechol("factor " + RandomTable.MODEL, scattered)));
    } finally {
      Files.delete(scattered);
    }

    FinishedProcess million = FinishedProcess.of(bench.tilechol("factor --grid 1048576"));
    describe(bench, "grid 1,048,576", million);
    bench.atMost("  time over 0.1.0's for 262,144", million.seconds() / released.seconds(), 0.75);
    bench.atMost("  peak resident GB", million.peakResidentBytes() / 1e9, 4);
  }

  private static void beside(
      Bench bench, FinishedProcess ours, FinishedProcess released, double target) {
    bench.figure("  0.1.0: seconds", released.seconds());
    bench.atLeast("  speed over 0.1.0's", released.seconds() / ours.seconds(), target);
  }

  static void describe(Bench bench, String name, FinishedProcess run) {
    bench.figure(name + ": seconds", run.seconds());
    bench.figure("  Gflop", run.number("run.flops") / 1e9);
    bench.figure("  factor in GB", run.number("tiles.bytes") / 1e9);
    bench.figure("  resident GB", run.peakResidentBytes() / 1e9);
  }
}
