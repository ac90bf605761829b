package dev.tilechol.benchmarks.estimates;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.benchmarks.frame.Topic;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What a dry run predicts, over what the run then takes. */
public final class DryRuns implements Topic {
  private static final String JASON =
      "loglik --data FILE --lonlat lon,lat --value windspeed --variance 10.3 --range 640 --nugget 1.4";
  private static final String HEATON =
      "loglik --data FILE --coords lon,lat --value temp --variance 6.12 --range 0.11325 --nugget 0.0002";

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    for (String grid :
        List.of("16384", "65536", "65536 --kernel gaussian", "13824 --dimensions 3")) {
      compare(bench, "grid " + grid, "factor --grid " + grid);
    }
    if (bench.data().isPresent()) {
      compare(bench, "jason3", JASON, bench.data().get().resolve("jason3_train.csv"));
      compare(bench, "heaton_sat", HEATON, bench.data().get().resolve("heaton_sat_train.csv.gz"));
    }
  }

  private static void compare(Bench bench, String name, String arguments, Path... files)
      throws IOException, InterruptedException {
    FinishedProcess dry = bench.median(bench.tilechol(arguments + " --dry-run", files));
    FinishedProcess real = bench.median(bench.tilechol(arguments, files));
    withinTwo(
        bench,
        name + ": factor size",
        dry.number("estimate.factor_bytes") / real.number("tiles.bytes"));
    withinTwo(
        bench, name + ": time", dry.number("estimate.seconds") / real.number("seconds.factor"));
    bench.figure(name + ": seconds for the dry run", dry.seconds());
  }

  private static void withinTwo(Bench bench, String name, double ratio) {
    if (ratio >= 1) {
      bench.atMost(name + ", predicted over true", ratio, 2);
    } else {
      bench.atLeast(name + ", predicted over true", ratio, 0.5);
    }
  }
}
