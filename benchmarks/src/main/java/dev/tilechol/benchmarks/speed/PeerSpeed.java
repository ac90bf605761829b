package dev.tilechol.benchmarks.speed;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.benchmarks.frame.Topic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Whole processes of tilechol against OpenBLAS's dense Cholesky and against hmat-oss. */
public final class PeerSpeed implements Topic {
  static final String CUBE = "factor --dimensions 3 --kernel exponential --threads 2 --grid ";
  private static final String ONE_CORE = "taskset -c 0";

  /** From dense LAPACK on the grid's mirror-symmetry blocks. */
  private static final double EXPONENTIAL_LOGDET = -188131.6174384;

  /** From the eigenvalues of the grid's Kronecker factors. */
  private static final double GAUSSIAN_LOGDET = -300151.2042299;

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    bench.note("OpenBLAS on its " + OpenBlas.checkedCore() + " kernels");

    FinishedProcess large = FinishedProcess.of(bench.tilechol(CUBE + 32768));
    FactorSpeed.describe(bench, "three dimensions, grid 32,768", large);
    bench.atLeast("  speed over dpotrf's", OpenBlas.potrfSeconds(32768, 2) / large.seconds(), 3);

    if (bench.hmat().isEmpty()) {
      bench.note("hmat-oss is left out: give its timing program with --hmat");
      return;
    }
    againstHmat(
        bench, FactorSpeed.EXPONENTIAL, "exponential 256 1e-8 256 llt", EXPONENTIAL_LOGDET, 2);
    againstHmat(bench, FactorSpeed.GAUSSIAN, "gaussian 256 1e-8 256 hodlr", GAUSSIAN_LOGDET, 1);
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
    bench.atMost(
        "  error in logdet (the target is hmat-oss's)",
        Math.abs(runs.get(0).number("logdet") - logdet),
        theirError);
  }
}
