package dev.tilechol.benchmarks.statistics;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.benchmarks.frame.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The time of leaving each row out, and of a variogram, as multiples of one log-likelihood's. */
public final class ValidationCost implements Topic {
  private static final int POINTS = 100_000;
  private static final String MODEL = " --variance 1 --range 0.1 --nugget 0.01";
  private static final String DATA = " --data FILE --value draw_1" + MODEL;

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    Path field = Files.createTempFile("tilechol-field", ".csv");
    try {
      FinishedProcess.of(bench.tilechol("simulate --out FILE --grid " + POINTS + MODEL, field));
      List<FinishedProcess> runs =
          bench.medians(
              List.of(
                  bench.tilechol("loglik" + DATA, field),
                  bench.tilechol("validate --folds loo" + DATA, field),
                  bench.tilechol("variogram" + DATA, field)));
      double spread = runs.get(1).number("scores.standardized_sd");
      // The field was drawn from the model, so this is 1, with a standard error near 0.003.
      if (runs.get(1).number("scores.count") != POINTS || !(Math.abs(spread - 1) < 0.02)) {
        throw new IOException("leaving out skipped rows, or its errors have the spread " + spread);
      }
      double loglik = runs.get(0).seconds();
      bench.figure("100,000 points: loglik, seconds", loglik);
      bench.figure("100,000 points: validate --folds loo, seconds", runs.get(1).seconds());
      bench.atMost("loo on 100,000 points against loglik", runs.get(1).seconds() / loglik, 4);
      bench.figure("variogram on 100,000 points against loglik", runs.get(2).seconds() / loglik);
    } finally {
      Files.delete(field);
    }
  }
}
