package dev.tilechol.benchmarks.experiments;

import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.FinishedProcess;
import dev.tilechol.benchmarks.frame.Topic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Compares a configuration with itself, again and again, and counts the differences shown. */
public final class FalseAlarms implements Topic {
  private static final int COMPARISONS = 12;
  private static final String SAME = "factor --grid 256";

  /** At the level of 5%, more alarms than this come in only 2% of such runs. */
  private static final int PLAUSIBLE = 2;

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    var command = new ArrayList<>(bench.tilechol("compare --launches 4"));
    command.addAll(List.of("--a", SAME, "--b", SAME));
    int alarms = 0;
    for (int i = 0; i < COMPARISONS; i++) {
      alarms += FinishedProcess.of(command).texts("faster").contains("neither") ? 0 : 1;
    }
    bench.atMost(
        "false alarms in " + COMPARISONS + " comparisons of 4 launches", alarms, PLAUSIBLE);
  }
}
