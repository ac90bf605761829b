package dev.tilechol.benchmarks.statistics;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.benchmarks.frame.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The time of a log-likelihood for a sum of two terms in a plane, against that for one term. */
public final class FormulaCost implements Topic {
  private static final int SIZE = 262_144;
  private static final String ONE = "exponential(x,y;variance=1,range=0.1)";
  private static final String TWO = ONE + "+exponential(x,y;variance=0.3,range=0.01)";

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    Path data = Files.createTempFile("tilechol-field", ".csv");
    try {
      String simulate = "simulate --grid " + SIZE + " --out FILE --covariance " + TWO;
      FinishedProcess.of(bench.tilechol(simulate, data));
      String loglik = "loglik --data FILE --value draw_1 --nugget 0.01 --covariance ";
      List<FinishedProcess> runs =
          bench.medians(
              List.of(bench.tilechol(loglik + ONE, data), bench.tilechol(loglik + TWO, data)));
      String name = SIZE + " simulated points: loglik of ";
      bench.figure(name + "one term, seconds", runs.get(0).seconds());
      bench.figure(name + "two terms, seconds", runs.get(1).seconds());
      bench.atMost(name + "two terms over one", runs.get(1).seconds() / runs.get(0).seconds(), 2);
    } finally {
      Files.delete(data);
    }
  }
}
