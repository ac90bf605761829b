package dev.tilechol.benchmarks.statistics;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.benchmarks.frame.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The time of a fit and of kriging on real data, as multiples of one log-likelihood's. */
public final class StatisticsCost implements Topic {
  private static final String JASON = " --data FILE --lonlat lon,lat --value windspeed";
  private static final String HEATON =
      " --data FILE --coords lon,lat --value temp --mean linear"
          + " --variance 6.12 --range 0.11325 --smoothness 0.5 --nugget 0.0002";

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    if (bench.data().isEmpty()) {
      bench.note("skipped: it needs --data, with the jason3 and heaton_sat tables");
      return;
    }
    fit(bench, bench.data().get());
    predict(bench, bench.data().get());
  }

  private static void fit(Bench bench, Path folder) throws IOException, InterruptedException {
    Path data = folder.resolve("jason3_train.csv");
    List<FinishedProcess> runs =
        bench.medians(
            List.of(
                bench.tilechol(
                    "loglik" + JASON + " --variance 10.3 --range 640 --nugget 1.4", data),
                bench.tilechol("fit" + JASON + " --smoothness 0.5 --fix smoothness", data)));
    if (!runs.get(1).texts("fit.converged").contains("true")) {
      throw new IOException("the fit of jason3 did not converge");
    }
    bench.figure(
        "jason3: evaluations in the fit, approximate ones too",
        runs.get(1).number("fit.evaluations"));
    report(bench, "jason3", "fit", runs, 25);
  }

  private static void predict(Bench bench, Path folder) throws IOException, InterruptedException {
    Path data = folder.resolve("heaton_sat_train.csv.gz");
    if (!Files.exists(data)) {
      bench.note("skipped kriging: there is no " + data);
      return;
    }
    Path sites = folder.resolve("heaton_sat_test.csv.gz");
    Path out = Files.createTempFile("tilechol-kriged", ".csv");
    try {
      String predict = "predict" + HEATON + " --at FILE --out FILE";
      List<FinishedProcess> runs =
          bench.medians(
              List.of(
                  bench.tilechol("loglik" + HEATON, data),
                  bench.tilechol(predict, data, sites, out),
                  bench.tilechol(predict + " --no-variance", data, sites, out)));
      report(bench, "heaton_sat", "predict", runs, 4);
      bench.figure("heaton_sat: predict --no-variance, seconds", runs.get(2).seconds());
      if (bench.hasRelease()) {
        double released =
            bench.median(bench.released(bench.tilechol(predict, data, sites, out))).seconds();
        bench.figure("heaton_sat: predict in 0.1.0, seconds", released);
        bench.atLeast("  speed over 0.1.0's", released / runs.get(1).seconds(), 3);
      }
    } finally {
      Files.delete(out);
    }
  }

  private static void report(
      Bench bench, String name, String command, List<FinishedProcess> runs, int target) {
    double loglik = runs.get(0).seconds();
    bench.figure(name + ": loglik, seconds", loglik);
    bench.figure(name + ": " + command + ", seconds", runs.get(1).seconds());
    bench.atMost(name + ": " + command + " over loglik", runs.get(1).seconds() / loglik, target);
  }
}
