package dev.tilechol.benchmarks.network;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.benchmarks.frame.Topic;
import java.io.IOException;
import java.util.List;

/** Sums with and without a late rank, and exchanges by direct and by combined messages. */
public final class CollectiveSpeed implements Topic {
  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    bench.note("Microseconds for 8 MPI ranks on this host");
    reportSums(bench, launch(8, "sums", 1));
    reportExchanges(bench, launch(8, "exchanges", 1));
    bench.note("Microseconds for 16 ranks in one process, emulating " + CollectiveRanks.LINK);
    reportSums(bench, launch(1, "sums", 16));
    bench.note("Microseconds for 128 ranks in one process");
    reportExchanges(bench, launch(1, "exchanges", 128));
  }

  private static FinishedProcess launch(int processes, String part, int ranksEach)
      throws IOException, InterruptedException {
    List<String> java = RankPrograms.java(CollectiveRanks.class, part, String.valueOf(ranksEach));
    // With so many ranks on each core, the optimizing compiler would be at work to the end.
    java.add(1, "-XX:TieredStopAtLevel=1");
    return FinishedProcess.of(processes == 1 ? java : RankPrograms.underMpi(processes, java));
  }

  private static void reportSums(Bench bench, FinishedProcess launch) {
    bench.figure("recorded lateness of the late rank", launch.number("lateness true") / 1e3);
    for (String sum : List.of("all-reduce", "reduce")) {
      for (int length : CollectiveRanks.LENGTHS) {
        for (boolean late : new boolean[] {false, true}) {
          String key = sum + " " + length + " " + late;
          String name = "%s of %s, %s: ".formatted(sum, length, late ? "one late" : "on time");
          String route = launch.texts(key + " route").getFirst().replaceAll("^.*?=|]", "");
          report(bench, launch, key, name + "fixed", name + "arrival-aware (" + route + ")");
        }
      }
    }
  }

  private static void reportExchanges(Bench bench, FinishedProcess launch) {
    for (String exchange : List.of("all-to-all", "neighbourhood")) {
      String setUp = exchange + " " + CollectiveRanks.BLOCKS.getLast() + " set-up";
      report(bench, launch, setUp, exchange + " set-up: direct", exchange + " set-up: combined");
      for (int block : CollectiveRanks.BLOCKS) {
        String name = exchange + " of " + block + "-byte blocks: ";
        report(bench, launch, exchange + " " + block, name + "direct", name + "combined");
      }
    }
  }

  private static void report(
      Bench bench, FinishedProcess launch, String key, String first, String second) {
    bench.figure(first, launch.number(key + " 0") / 1e3);
    bench.figure(second, launch.number(key + " 1") / 1e3);
  }
}
