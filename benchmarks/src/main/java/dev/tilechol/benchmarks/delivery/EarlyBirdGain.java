package dev.tilechol.benchmarks.delivery;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.benchmarks.frame.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Two ranks with and without early-bird delivery: for real, and as replay predicts. */
public final class EarlyBirdGain implements Topic {
  private static final String RANKS = " --ranks 2 --threads 1";
  private static final String NO_LIMIT = "";
  private static final List<String> SWITCHES =
      List.of(" --disable early-bird", " --enable early-bird");

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    measure(
        bench,
        "--grid 16384 --kernel wendland --range 0.02 --tile-size 2048",
        " --perturb bandwidth=50MB/s",
        NO_LIMIT);
    measure(bench, "--grid 6144 --tile-size 2048", " --perturb bandwidth=10MB/s");
  }

  private static void measure(Bench bench, String problem, String... links)
      throws IOException, InterruptedException {
    Path trace = Files.createTempFile("tilechol-trace", ".json");
    try {
      FinishedProcess.of(bench.tilechol("factor " + problem + " --threads 1 --trace FILE", trace));
      for (String link : links) {
        List<List<String>> commands = new ArrayList<>();
        List<Double> predicted = new ArrayList<>();
        for (String choice : SWITCHES) {
          String options = RANKS + link + choice;
          commands.add(bench.tilechol("factor " + problem + options));
          FinishedProcess replay =
              FinishedProcess.of(bench.tilechol("replay FILE" + options, trace));
          predicted.add(replay.number("predicted_seconds"));
        }
        bench.note(problem + RANKS + link);
        print(bench, "simulated", predicted);
        print(
            bench,
            "real",
            bench.medians(commands).stream().map(run -> run.number("seconds.factor")).toList());
      }
    } finally {
      Files.delete(trace);
    }
  }

  private static void print(Bench bench, String kind, List<Double> seconds) {
    bench.figure("  " + kind + " seconds without", seconds.getFirst());
    bench.figure("  " + kind + " seconds with", seconds.getLast());
    bench.figure("  " + kind + " seconds gained", seconds.getFirst() - seconds.getLast());
  }
}
