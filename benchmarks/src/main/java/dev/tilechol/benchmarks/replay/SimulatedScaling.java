package dev.tilechol.benchmarks.replay;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.benchmarks.frame.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Simulates 16 ranks of up to 16 cores, from the trace of a million points. Efficiency is against
 * that trace's own time in tasks, so it does not follow the machine's drifting speed.
 */
public final class SimulatedScaling implements Topic {
  private static final String TRACED =
      "factor --grid 1048576 --kernel exponential --threads 2 --memory 6g --trace FILE";

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    Path trace = Files.createTempFile("tilechol-trace", ".json");
    try {
      FinishedProcess traced = FinishedProcess.of(bench.tilechol(TRACED, trace));
      bench.figure("two real cores: seconds", traced.number("seconds.factor"));
      for (String machine :
          List.of("1 --threads 16", "16 --threads 1", "16 --threads 4", "16 --threads 16")) {
        FinishedProcess replay =
            FinishedProcess.of(bench.tilechol("replay FILE --ranks " + machine, trace));
        bench.figure(
            "--ranks " + machine + ": simulated seconds", replay.number("predicted_seconds"));
        bench.figure("  simulated efficiency", replay.number("predicted_efficiency"));
        bench.figure("  simulated critical path", replay.number("analysis.critical_path_seconds"));
      }
      bench.atMost("megabytes in the trace's page", pageBytes(bench, trace) / 1e6, 5);
    } finally {
      Files.delete(trace);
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
}
