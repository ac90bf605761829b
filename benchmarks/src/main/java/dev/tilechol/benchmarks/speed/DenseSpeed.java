package dev.tilechol.benchmarks.speed;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.benchmarks.frame.Topic;
import java.io.IOException;
import java.util.List;

/** The dense path: against OpenBLAS, and against compression where that gains least. */
public final class DenseSpeed implements Topic {
  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    bench.note("OpenBLAS on its " + OpenBlas.checkedCore() + " kernels");
    FinishedProcess dense =
        FinishedProcess.of(bench.tilechol("factor --grid 16384 --tolerance 0 --threads 2"));
    bench.figure("dense, n = 16,384: seconds", dense.seconds());
    bench.atLeast("  speed over dpotrf's", OpenBlas.potrfSeconds(16384, 2) / dense.seconds(), 0.75);

    String cube = "factor --dimensions 3 --threads 2 --grid 4096";
    List<FinishedProcess> small =
        bench.medians(List.of(bench.tilechol(cube), bench.tilechol(cube + " --tolerance 0")));
    bench.atMost(
        "three dimensions, grid 4,096: time over the dense path's",
        small.get(0).seconds() / small.get(1).seconds(),
        1);
  }
}
