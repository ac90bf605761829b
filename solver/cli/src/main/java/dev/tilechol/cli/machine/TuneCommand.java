package dev.tilechol.cli.machine;

import dev.tilechol.cli.data.UserFiles;
import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.Subcommand;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.cli.options.GridOptions;
import dev.tilechol.cli.options.KernelOptions;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.lab.network.Testbed;
import dev.tilechol.lab.tuning.CoreTuning;
import dev.tilechol.lab.tuning.NetworkTuning;
import dev.tilechol.lab.tuning.TileSizeTrials;
import dev.tilechol.solver.profile.Profile;
import dev.tilechol.solver.profile.ProfileFile;
import dev.tilechol.solver.ranks.Ranks;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Measures this machine, and writes a profile. */
@Command(
    name = "tune",
    header = "Measure this machine, and write a profile for --profile.",
    description =
        "Chooses the tile size, the protocol thresholds, the algorithms of collectives and the workers of large tasks. A default stays unless another choice is shown to be faster. With --profile, the network starts from that profile's choices.",
    footer = {
      "  tilechol tune",
      "  tilechol factor --grid 65536 --profile tilechol-profile.json",
      "  mpirun -np 4 --bind-to none tilechol tune --grid 65536 --out cluster.json"
    })
public final class TuneCommand implements Subcommand {
  private static final int LEAST_ROWS = 4096;
  private static final int MOST_THREADS = 4096;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "The profile to write. Default: tilechol-profile.json.")
  private Path path = Path.of("tilechol-profile.json");

  @Option(
      names = "--grid",
      paramLabel = "N",
      description =
          "The points on which tile sizes are timed. Default: 16384, and more for many threads.")
  private @Nullable Integer grid;

  @Option(
      names = "--threads",
      paramLabel = "T",
      description = "The workers to tune for. Default: this process's share of the cores.")
  private @Nullable Integer threads;

  @Mixin private TestbedOptions options;

  @Override
  public Result run(Console console) {
    if (grid != null && grid < LEAST_ROWS) {
      throw new UsageException(
          "--grid must be at least "
              + LEAST_ROWS
              + ", since smaller problems keep the default tile size.");
    }
    if (threads != null && (threads < 1 || threads > MOST_THREADS)) {
      throw new UsageException(
          "--threads must be from 1 to " + MOST_THREADS + ", not " + threads + ".");
    }
    Points given = grid == null ? null : GridOptions.grid(grid, 2);
    var files = new UserFiles(console);
    OutputFile out = files.output(path);
    try (Testbed testbed = options.open(console, files, grid + " points, threads " + threads)) {
      if (options.emulates()) {
        console.warn(
            "the profile will describe the emulated link. Use it without --perturb, which would be counted twice.");
      }
      int cores = testbed.cores();
      Consumer<String> stage = what -> console.status("Timing " + what);
      stage.accept("the network");
      NetworkTuning network = testbed.run(1, NetworkTuning::measure);
      MessageSummary.warnIfRough(network.fit(), console);
      Result result = options.describe(testbed);
      Ranks ranks = testbed.ranks();
      if (console.leads()) {
        CoreTuning own =
            ranks.alone(() -> measureCores(given, threads == null ? cores : threads, stage));
        ranks.alone(() -> write(own.profile(ranks.transport(), network), out));
        new TuningSummary(own, network).addTo(result);
      }
      // The other processes wait here, asleep, and hear of it if the first one fails.
      ranks.exchange(0);
      result.put("profile", path.toString());
      return OutputFile.isStream(out.path())
          ? result
          : result.closing("Wrote " + path + ". Use it with --profile " + path + ".");
    }
  }

  private static CoreTuning measureCores(
      @Nullable Points given, int workers, Consumer<String> stage) {
    Points points = given == null ? GridOptions.grid(TileSizeTrials.usualRows(workers), 2) : given;
    return CoreTuning.measure(new KernelOptions().forGrid().over(points), workers, stage);
  }

  private static Profile write(Profile profile, OutputFile out) {
    ProfileFile.write(profile, out);
    return profile;
  }
}
