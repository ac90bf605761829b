package dev.tilechol.benchmarks.network;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.benchmarks.frame.Topic;
import dev.tilechol.benchmarks.speed.RankSpeed;
import java.io.IOException;
import java.util.List;

/** The shared window against MPI messages, for single values and in a factorization. */
public final class SharedWindow implements Topic {
  private static final String PROBLEM = "factor --grid 32768 --kernel exponential --threads 1";

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    for (int ranks : new int[] {2, 4}) {
      FinishedProcess launch =
          FinishedProcess.of(RankPrograms.underMpi(ranks, RankPrograms.java(WindowCopies.class)));
      for (int bytes : WindowCopies.SIZES) {
        for (String way : List.of("messages", "window")) {
          String name =
              "%s KiB to %s of %s ranks by %s: ".formatted(bytes >> 10, ranks - 1, ranks, way);
          String key = way + " " + bytes;
          bench.figure(name + "microseconds", launch.number(key + " nanos") / 1e3);
          bench.figure(name + "copies of the value", launch.number(key + " copies"));
        }
      }
    }
    List<FinishedProcess> runs =
        bench.medians(
            List.of(
                Bench.under(RankSpeed.MPIRUN, bench.tilechol(PROBLEM + " --disable shared-window")),
                Bench.under(
                    RankSpeed.MPIRUN, bench.tilechol(PROBLEM + " --enable shared-window"))));
    bench.figure("two ranks by messages: seconds to factor", runs.get(0).number("seconds.factor"));
    bench.figure("two ranks by window: seconds to factor", runs.get(1).number("seconds.factor"));
    bench.atMost(
        "difference of their log-determinants",
        Math.abs(runs.get(0).number("logdet") - runs.get(1).number("logdet")),
        0);
  }
}
