package dev.tilechol.benchmarks.diagnosis;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.benchmarks.frame.Topic;
import dev.tilechol.instrumentation.recording.Log;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.instrumentation.recording.Recording;
import dev.tilechol.instrumentation.trace.CriticalChain;
import java.io.IOException;
import java.util.List;

/** Holds a run's online figures against those that its trace gives. */
public final class TraceAgreement implements Topic {
  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    for (String machine : List.of("--threads 2", "--ranks 2", "--ranks 4")) {
      Traced traced =
          Traced.of(bench, "factor --grid 8192 --perturb slow-task=potrf:20 " + machine);
      FinishedProcess launch = traced.launch();
      double exact = (double) CriticalChain.of(traced.run()).nanos() / 1e9;
      bench.atMost(
          "online critical path, percent off the exact one, " + machine,
          percentOff(launch.number("analysis.critical_path_seconds"), exact),
          5);
      double lost =
          launch.texts("analysis.phases.*.seconds_lost").stream()
              .mapToDouble(Double::parseDouble)
              .sum();
      bench.atMost(
          "seconds lost, percent off the gaps between tasks, " + machine,
          percentOff(lost, gapSeconds(traced.run())),
          5);
    }
    for (String clock : List.of("clock=1:250ms:100ppm", "clock=1:-250ms:-100ppm")) {
      RecordedRun run = Traced.of(bench, "factor --ranks 2 --perturb " + clock).run();
      long[] nanos =
          run.recordings().stream()
              .flatMap(recording -> recording.log().transfers().stream())
              .mapToLong(arrival -> arrival.endNanos() - arrival.sentNanos())
              .sorted()
              .toArray();
      bench.atLeast(
          "quickest of " + nanos.length + " transfers, us, " + clock, (double) nanos[0] / 1e3, 0);
    }
  }

  private static double percentOff(double value, double exact) {
    return 100 * Math.abs(value - exact) / exact;
  }

  /** The mean time that a worker's track is empty. A wait for helpers is inside a task's slice. */
  private static double gapSeconds(RecordedRun run) {
    long busy = 0;
    for (Recording recording : run.recordings()) {
      for (Log.Task task : recording.log().tasks()) {
        busy += task.endNanos() - task.startNanos();
      }
      for (Log.Part part : recording.log().parts()) {
        busy += part.endNanos() - part.startNanos();
      }
    }
    return ((double) run.nanos() - (double) busy / run.workers()) / 1e9;
  }
}
