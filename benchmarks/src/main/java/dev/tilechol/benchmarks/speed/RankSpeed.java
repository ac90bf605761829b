package dev.tilechol.benchmarks.speed;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.benchmarks.frame.Topic;
import java.io.IOException;
import java.util.List;

/** What ranks cost beside threads, in time and in memory. Needs Open MPI's mpirun. */
public final class RankSpeed implements Topic {
  /** Naming the message layer spares each start Open MPI's search for other networks. */
  public static final String MPIRUN =
      "mpirun --allow-run-as-root --bind-to none --mca pml ob1 --mca btl self,vader"
          + " --mca oob_tcp_if_include lo -np 2";

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    String problem = FactorSpeed.EXPONENTIAL;
    List<FinishedProcess> runs =
        bench.medians(
            List.of(
                bench.tilechol(problem + " --threads 2"),
                Bench.under(MPIRUN, bench.tilechol(problem + " --threads 1"))));
    bench.atMost(
        "two MPI ranks of one thread: time over one rank's of two",
        runs.get(1).seconds() / runs.get(0).seconds(),
        1.2);
    bench.atMost(
        "  the same for the factorization alone",
        runs.get(1).number("seconds.factor") / runs.get(0).number("seconds.factor"),
        1.2);

    FinishedProcess four = FinishedProcess.of(bench.tilechol(problem + " --ranks 4"));
    double peak =
        four.texts("run.rank_peak_tile_bytes.*").stream()
            .mapToDouble(Double::parseDouble)
            .max()
            .orElseThrow();
    bench.atMost(
        "four ranks: the greatest peak of tile memory over the factor's size",
        peak / four.number("tiles.bytes"),
        0.4);
  }
}
