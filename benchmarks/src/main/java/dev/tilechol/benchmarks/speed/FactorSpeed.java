package dev.tilechol.benchmarks.speed;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.benchmarks.frame.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** Whole processes on two threads, in seconds and in the flops that DGEMM does in that time. */
public final class FactorSpeed implements Topic {
  static final String EXPONENTIAL = "factor --grid 65536 --kernel exponential";
  static final String GAUSSIAN = "factor --grid 65536 --kernel gaussian";

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    String core = OpenBlas.checkedCore();
    double rate = OpenBlas.gemmRate(2);
    bench.figure("OpenBLAS DGEMM, " + core + " kernels, two threads: Gflop/s", rate / 1e9);
    Path scattered = scatteredPoints(65536);
    Path few = scatteredPoints(140);
    try {
      String model = "--data FILE --variance 1 --range 0.1 --nugget 0.01";
      List<FinishedProcess> runs =
          bench.medians(
              List.of(
                  bench.tilechol(EXPONENTIAL + " --threads 2"),
                  bench.tilechol(EXPONENTIAL + " --threads 1"),
                  bench.tilechol(GAUSSIAN + " --threads 2"),
                  bench.tilechol("factor " + model + " --threads 2", scattered),
                  bench.tilechol("loglik " + model + " --smoothness 1.25 --value z", few)));
      FinishedProcess exponential = runs.get(0);
      FinishedProcess gaussian = runs.get(2);
      describe(bench, "grid 65,536, exponential", exponential);
      bench.atMost("  DGEMM-equivalent Tflop", exponential.seconds() * rate / 1e12, 1.34);
      bench.atMost("  peak resident GB", exponential.peakResidentBytes() / 1e9, 1.5);
      bench.atLeast(
          "  one thread's time over two threads'",
          runs.get(1).seconds() / exponential.seconds(),
          1.85);
      bench.figure(
          "  the same for the factorization alone",
          runs.get(1).number("seconds.factor") / exponential.number("seconds.factor"));
      describe(bench, "grid 65,536, gaussian", gaussian);
      bench.atMost("  DGEMM-equivalent Tflop", gaussian.seconds() * rate / 1e12, 0.8);
      describe(bench, "65,536 random points, exponential", runs.get(3));
      bench.atMost("loglik on 140 points: seconds", runs.get(4).seconds(), 1.5);

      FinishedProcess large =
          FinishedProcess.of(bench.tilechol("factor --grid 262144 --kernel gaussian --threads 2"));
      describe(bench, "grid 262,144, gaussian", large);
      bench.atMost("  time over that of 65,536", large.seconds() / gaussian.seconds(), 10);
      bench.atMost("  peak resident GB", large.peakResidentBytes() / 1e9, 12);
      String rough = "factor --grid 262144 --kernel exponential --threads 2";
      describe(bench, "grid 262,144, exponential", FinishedProcess.of(bench.tilechol(rough)));
      describe(
          bench,
          "  in k-d order, with tiles of 2,048",
          FinishedProcess.of(bench.tilechol(rough + " --tile-size 2048")));
    } finally {
      Files.delete(scattered);
      Files.delete(few);
    }
  }

  static void describe(Bench bench, String name, FinishedProcess run) {
    bench.figure(name + ": seconds", run.seconds());
    bench.figure("  Gflop", run.number("run.flops") / 1e9);
    bench.figure("  factor in MB", run.number("tiles.bytes") / 1e6);
  }

  private static Path scatteredPoints(int count) throws IOException {
    var random = new Random(1);
    var table = new StringBuilder("x,y,z\n");
    for (int i = 0; i < count; i++) {
      table.append(
          random.nextDouble() + "," + random.nextDouble() + "," + random.nextGaussian() + "\n");
    }
    return Files.writeString(Files.createTempFile("tilechol-points", ".csv"), table);
  }
}
