package dev.tilechol.benchmarks.speed;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.benchmarks.frame.Topic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Whole processes of tilechol against hmat-oss, on one core. */
public final class PeerSpeed implements Topic {

  private static final String ONE_CORE = "taskset -c 0";

  /** From the flat factorization at a tolerance of 1e-8. */
  private static final double EXPONENTIAL_LOGDET = -880261.78803;

  /** From the eigenvalues of the grid's Kronecker factors. */
  private static final double GAUSSIAN_LOGDET = -1205174.924149;

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    if (bench.hmat().isEmpty()) {
      bench.note("skipped: it needs --hmat");
      return;
    }
    againstHmat(
        bench, "factor --grid 262144", "exponential 512 1e-8 256 llt", EXPONENTIAL_LOGDET, 5);
    againstHmat(
        bench,
        "factor --grid 262144 --kernel gaussian",
        "gaussian 512 1e-8 256 hodlr",
        GAUSSIAN_LOGDET,
        2);
  }

  private static void againstHmat(
      Bench bench, String ours, String theirs, double logdet, double target)
      throws IOException, InterruptedException {
    List<String> peer =
        new ArrayList<>(List.of(bench.hmat().orElseThrow().toAbsolutePath().toString()));
    peer.addAll(List.of(theirs.split(" ", -1)));
    List<FinishedProcess> runs =
        bench.medians(
            List.of(
                Bench.under(ONE_CORE, bench.tilechol(ours)),
                Bench.under("env OPENBLAS_NUM_THREADS=1 " + ONE_CORE, peer)));
    String printed = runs.get(1).output().strip();
    double theirError =
        Math.abs(Double.parseDouble(printed.substring(printed.lastIndexOf(' '))) - logdet);
    bench.figure("one core, " + ours + ": seconds", runs.get(0).seconds());
    bench.figure("  hmat-oss: seconds", runs.get(1).seconds());
    bench.atLeast("  speed over hmat-oss's", runs.get(1).seconds() / runs.get(0).seconds(), target);
    bench.figure("  error in logdet", Math.abs(runs.get(0).number("logdet") - logdet));
    bench.figure("  hmat-oss's", theirError);
  }
}
