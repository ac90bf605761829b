package dev.tilechol.benchmarks.speed;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.benchmarks.frame.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Single launches on millions of points. They need 24 GB. */
public final class MillionsSpeed implements Topic {
  private static final String GAUSSIAN = "factor --kernel gaussian --grid ";

  /** From the eigenvalues of the grid's Kronecker factors. */
  private static final double LOGDET_OF_FOUR_MILLION = -19312526.442092;

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    FinishedProcess one = FinishedProcess.of(bench.tilechol(GAUSSIAN + 1_048_576));
    FactorSpeed.describe(bench, "grid 1,048,576, gaussian", one);
    FinishedProcess four = FinishedProcess.of(bench.tilechol(GAUSSIAN + 4_194_304));
    FactorSpeed.describe(bench, "grid 4,194,304, gaussian", four);
    bench.atMost("  time over that of 1,048,576", four.seconds() / one.seconds(), 5);
    bench.atMost("  peak resident GB", four.peakResidentBytes() / 1e9, 16);
    bench.atMost(
        "  error in logdet", Math.abs(four.number("logdet") - LOGDET_OF_FOUR_MILLION), 0.003);

    Path data = RandomTable.write(1_000_000);
    Path out = Files.createTempFile("tilechol-kriged", ".csv");
    try {
      String model = RandomTable.MODEL + " --value z";
      FinishedProcess loglik = FinishedProcess.of(bench.tilechol("loglik " + model, data));
      FactorSpeed.describe(bench, "loglik of a million random points", loglik);
      FinishedProcess predict =
          FinishedProcess.of(
              bench.tilechol("predict " + model + " --raster 1000x1000 --out FILE", data, out));
      bench.figure("predict from those at a million sites: seconds", predict.seconds());
      bench.atMost("  over loglik", predict.seconds() / loglik.seconds(), 3);
    } finally {
      Files.delete(data);
      Files.delete(out);
    }
  }
}
