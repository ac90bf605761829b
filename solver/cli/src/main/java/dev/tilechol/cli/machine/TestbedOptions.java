package dev.tilechol.cli.machine;

import dev.tilechol.cli.data.UserFiles;
import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.cli.options.MethodOptions;
import dev.tilechol.cli.options.ProfileOption;
import dev.tilechol.cli.options.TransportOptions;
import dev.tilechol.comm.endpoint.Tuning;
import dev.tilechol.comm.job.JobOptions;
import dev.tilechol.lab.network.Testbed;
import dev.tilechol.solver.api.Method;
import dev.tilechol.solver.profile.Profile;
import dev.tilechol.solver.profile.Switches;
import dev.tilechol.solver.ranks.Ranks;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that choose the ranks and the link to measure. */
final class TestbedOptions {
  /** The fewest with two pairs, and with which Bruck's algorithm differs from direct exchange. */
  private static final int USUAL_RANKS = 4;

  private static final int MOST_RANKS = 64;

  @Option(
      names = "--ranks",
      paramLabel = "P",
      description = "Ranks inside this process. Default: 4, unless a launcher started the ranks.")
  private @Nullable Integer ranks;

  @Mixin private TransportOptions connection;

  @Option(
      names = "--perturb",
      paramLabel = "SPEC",
      description =
          "Emulate a link or a clock: latency=1ms, bandwidth=20MB/s, clock=1:250ms. May be repeated.")
  private List<String> perturbations = new ArrayList<>();

  @Mixin private MethodOptions methods;
  @Mixin private ProfileOption profileFile;

  /** Connects the ranks. The text stands for the command's own options, which they must share. */
  Testbed open(Console console, UserFiles files, String ownOptions) {
    if (ranks != null && (ranks < 2 || ranks > MOST_RANKS)) {
      throw new UsageException("--ranks must be from 2 to " + MOST_RANKS + ", not " + ranks + ".");
    }
    Profile profile = profileFile.read(files);
    Switches switches = methods.switches();
    int local = Objects.requireNonNullElse(ranks, connection.isLoopback() ? USUAL_RANKS : 1);
    JobOptions job = connection.job(local, switches.applyTo(Tuning.DEFAULT));
    var testbed = new Testbed(() -> profile.open(job), perturbations);
    try {
      Ranks all = testbed.ranks();
      console.joinAs(all.firstIndex());
      all.requireSame(
          "options",
          () -> (long) (ownOptions + switches.text() + perturbations + profile).hashCode());
      methods.warnOfUnused(console, Method.EARLY_BIRD, Method.ONLINE_TREES, Method.MOLDABLE);
      all.warnings().forEach(console::warn);
      profile.warnings(all.transport(), all.count()).forEach(console::warn);
      return testbed;
    } catch (RuntimeException e) {
      testbed.close();
      throw e;
    }
  }

  /** Whether a latency, a bandwidth or a clock is emulated. */
  boolean emulates() {
    return !perturbations.isEmpty();
  }

  /** Starts a result with what was measured. */
  Result describe(Testbed testbed) {
    Ranks all = testbed.ranks();
    String transport = all.transport().label();
    var result = new Result();
    result.put("transport", transport).put("ranks", all.count());
    String emulated = emulates() ? ", emulating " + String.join(", ", perturbations) : "";
    String crowded =
        all.coresPerRank() < 1
            ? ", which take turns on " + Formatting.count(testbed.cores(), "core")
            : "";
    return result.row("Ranks", all.count() + " over " + transport + crowded + emulated);
  }
}
