package dev.tilechol.benchmarks.speed;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.benchmarks.frame.Topic;
import java.io.IOException;
import java.util.List;

/** The factorization that a run chooses against the other, near where the choice changes. */
public final class ChoiceSpeed implements Topic {
  private static final List<String> PROBLEMS =
      List.of(
          "4900",
          "10000",
          "10000 --smoothness 1.5",
          "10000 --kernel gaussian --nugget 1e-6",
          "32400 --kernel gaussian --nugget 1e-6",
          "32400 --smoothness 2.5 --nugget 1e-6",
          "8000 --dimensions 3",
          "15625 --dimensions 3",
          "10648 --dimensions 3 --kernel gaussian");

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    for (String problem : PROBLEMS) {
      String command = "factor --grid " + problem;
      FinishedProcess chosen = bench.median(bench.tilechol(command));
      String kind = chosen.texts("factorization").getFirst();
      FinishedProcess other =
          bench.median(
              bench.tilechol(
                  command + " --factorization " + (kind.equals("flat") ? "nested" : "flat")));
      bench.atMost(
          "grid " + problem + ": " + kind + " over the other",
          chosen.seconds() / other.seconds(),
          1.2);
    }
  }
}
