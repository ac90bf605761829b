package dev.tilechol.cli.machine;

import dev.tilechol.cli.data.UserFiles;
import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.Subcommand;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.comm.cost.CostFit;
import dev.tilechol.instrumentation.text.Figures;
import dev.tilechol.lab.network.JobTimer;
import dev.tilechol.lab.network.NetworkMeasurements;
import dev.tilechol.lab.network.Testbed;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Measures a transport. */
@Command(
    name = "network",
    header = "Measure the transport, fit its cost model and check its guidelines.",
    description =
        "Times messages by size and by the number of pairs, then collectives and clocks. Rank i of p plays with rank i + p/2, so put each half of the ranks on a host of its own.",
    footer = {
      "  tilechol network",
      "  tilechol network --ranks 8 --perturb latency=1ms --perturb bandwidth=100MB/s",
      "  mpirun -np 2 --bind-to none tilechol network --json"
    })
public final class NetworkCommand implements Subcommand {
  private static final int MOST_USUAL_THREADS = 8;
  private static final int MOST_THREADS = 256;

  @Option(
      names = "--threads",
      paramLabel = "T",
      description = "The most thread pairs. Default: the cores, from 2 to 8.")
  private @Nullable Integer threads;

  @Mixin private TestbedOptions options;

  @Override
  public Result run(Console console) {
    if (threads != null && (threads < 1 || threads > MOST_THREADS)) {
      throw new UsageException(
          "--threads must be from 1 to " + MOST_THREADS + ", not " + threads + ".");
    }
    try (Testbed testbed = options.open(console, new UserFiles(console), "threads " + threads)) {
      int pairs = threads != null ? threads : Math.clamp(testbed.cores(), 2, MOST_USUAL_THREADS);
      Consumer<String> stage = what -> console.status("Timing " + what);
      NetworkMeasurements measured =
          testbed.run(
              pairs,
              timer -> NetworkMeasurements.measure(timer, pairs, timer.leads() ? stage : _ -> {}));
      MessageSummary.warnIfRough(CostFit.maxRate(measured.pairs().byRanks()), console);
      Result result = options.describe(testbed);
      new MessageSummary(measured.pairs()).addTo(result);
      new CollectiveSummary(measured).addTo(result);
      addClocks(result, measured.clocks());
      new GuidelineSummary(measured.guidelines()).addTo(result);
      return result;
    }
  }

  private static void addClocks(Result result, JobTimer.Clocks clocks) {
    result
        .put("clocks.error_seconds", clocks.errorSeconds())
        .put("clocks.offset_seconds", clocks.offsetSeconds())
        .put("clocks.drift_ppm", clocks.drift() * 1e6)
        .put("clocks.starts", clocks.starts())
        .put("clocks.missed_starts", clocks.missedStarts());
    String drift =
        clocks.drift() == 0
            ? "no drift shown"
            : "drift of up to " + Formatting.brief(clocks.drift() * 1e6) + " ppm";
    result.row(
        "Clocks",
        "agree within %s, after offsets of up to %s; %s"
            .formatted(
                Figures.seconds(clocks.errorSeconds()),
                Figures.seconds(clocks.offsetSeconds()),
                drift));
    result.row(
        "Harmonized starts",
        "%s, of which no rank missed more than %s"
            .formatted(Formatting.count(clocks.starts()), Formatting.count(clocks.missedStarts())));
  }
}
