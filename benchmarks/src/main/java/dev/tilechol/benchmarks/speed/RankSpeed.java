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

  public static final RankSpeed FLAT = new RankSpeed("--grid 65536 --factorization flat", 1.2, 0.4);

  public static final RankSpeed NESTED =
      new RankSpeed("--grid 524288 --factorization nested", 1.3, 0.35);

  private final String factor;
  private final double timeTarget;
  private final double memoryTarget;

  private RankSpeed(String problem, double timeTarget, double memoryTarget) {
    factor = "factor --kernel exponential " + problem;
    this.timeTarget = timeTarget;
    this.memoryTarget = memoryTarget;
  }

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    List<FinishedProcess> runs =
        bench.medians(
            List.of(
                bench.tilechol(factor + " --threads 2"),
                Bench.under(MPIRUN, bench.tilechol(factor + " --threads 1"))));
    FinishedProcess one = runs.get(0);
    FinishedProcess two = runs.get(1);
    bench.atMost(
        "two MPI ranks of one thread: seconds.factor over one rank's of two",
        two.number("seconds.factor") / one.number("seconds.factor"),
        timeTarget);
    bench.figure("  the same for the whole command", two.seconds() / one.seconds());

    FinishedProcess four = FinishedProcess.of(bench.tilechol(factor + " --ranks 4 --threads 1"));
    bench.atMost(
        "four ranks: the greatest peak of tile memory over one rank's",
        peakTileBytes(four) / peakTileBytes(one),
        memoryTarget);
  }

  private static double peakTileBytes(FinishedProcess run) {
    return run.texts("run.rank_peak_tile_bytes.*").stream()
        .mapToDouble(Double::parseDouble)
        .max()
        .orElseThrow();
  }
}
