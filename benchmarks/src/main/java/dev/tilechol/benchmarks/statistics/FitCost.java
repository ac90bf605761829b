package dev.tilechol.benchmarks.statistics;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.benchmarks.frame.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The time of a fit of eight parameters to a simulated field, from no starting values. */
public final class FitCost implements Topic {
  private static final int POINTS = 100_000;
  private static final String TRUTH =
      " --nugget 0.1 --covariance exponential(x,y;variance=1,range=[0.01,0.02])"
          + "+matern(x,y;variance=2,range=[0.06,0.04],smoothness=1.5)";
  private static final String SOUGHT =
      " --covariance exponential(x,y;range=each)+matern(x,y;range=each)";
  private static final String DATA = " --data FILE --value draw_1";

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    Path data = Files.createTempFile("tilechol-field", ".csv");
    try {
      FinishedProcess.of(bench.tilechol("simulate --out FILE --grid " + POINTS + TRUTH, data));
      FinishedProcess loglik = bench.median(bench.tilechol("loglik" + DATA + TRUTH, data));
      FinishedProcess fit = FinishedProcess.of(bench.tilechol("fit" + DATA + SOUGHT, data));
      double gain = fit.number("loglik") - loglik.number("loglik");
      if (!fit.texts("fit.converged").equals(List.of("true")) || gain < 0) {
        throw new IOException("the fit did not reach the maximum: " + fit.output());
      }
      bench.figure("log-likelihood above the truth's; 4 is expected", gain);
      bench.figure("evaluations, approximate ones too", fit.number("fit.evaluations"));
      bench.figure("loglik, seconds", loglik.seconds());
      bench.figure("fit, seconds", fit.seconds());
      bench.atMost("fit of 8 parameters over loglik", fit.seconds() / loglik.seconds(), 40);
    } finally {
      Files.delete(data);
    }
  }
}
