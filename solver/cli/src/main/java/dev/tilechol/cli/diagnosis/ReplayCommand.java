package dev.tilechol.cli.diagnosis;

import dev.tilechol.cli.data.UserFiles;
import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.Subcommand;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.cli.options.MethodOptions;
import dev.tilechol.cli.options.ProfileOption;
import dev.tilechol.cli.options.SolverOptions;
import dev.tilechol.cli.options.Summaries;
import dev.tilechol.comm.cost.CostModel;
import dev.tilechol.dag.virtual.Overheads;
import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.files.Source;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.lab.replay.Replay;
import dev.tilechol.lab.replay.SetupChanges;
import dev.tilechol.solver.api.Method;
import dev.tilechol.solver.api.Multicast;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Predicts a traced factorization under other options. */
@Command(
    name = "replay",
    header = "Simulate a traced run on other threads, ranks or links.",
    description =
        "Every task costs what it did in the trace, and options that are not given keep their"
            + " traced values. Each simulated worker has a core of"
            + " its own, and links have 2 us of latency and 10 GB/s unless --profile or --perturb sets others.",
    footer = {
      "  tilechol factor --trace run.json",
      "  tilechol replay run.json --ranks 16 --threads 16",
      "  tilechol replay run.json --ranks 4 --perturb bandwidth=100MB/s"
    })
public final class ReplayCommand implements Subcommand {
  private static final double NOTABLE_STALL = 0.2;

  @Parameters(paramLabel = "TRACE", description = "A file that --trace wrote.")
  private Path tracePath = Path.of("");

  @Option(names = "--threads", paramLabel = "T", description = "Workers in each simulated rank.")
  private @Nullable Integer threads;

  @Option(names = "--ranks", paramLabel = "P", description = "Simulated ranks.")
  private @Nullable Integer ranks;

  @Option(
      names = "--process-grid",
      paramLabel = "PxQ",
      converter = SolverOptions.Sides.class,
      description = "For a flat trace: P rows of ranks and the traced Q columns.")
  private SolverOptions.@Nullable ProcessGrid grid;

  @Option(
      names = "--lookahead",
      paramLabel = "L",
      description = "For a flat trace: must be the traced one.")
  private @Nullable Integer lookahead;

  @Option(
      names = "--multicast",
      paramLabel = "TREE",
      converter = SolverOptions.MulticastName.class,
      description = "auto, star, chain or binomial.")
  private @Nullable Multicast multicast;

  @Option(
      names = "--perturb",
      paramLabel = "SPEC",
      description = "Plant a fault, such as latency=5ms, in place of the traced ones. May repeat.")
  private List<String> perturbations = new ArrayList<>();

  @Mixin MethodOptions methods;

  @Mixin ProfileOption profile;

  @Option(
      names = "--ranks-per-host",
      paramLabel = "K",
      description = "Ranks that share the profile's limit on a host's rate. Default: 1.")
  private @Nullable Integer ranksPerHost;

  @Override
  public Result run(Console console) {
    var files = new UserFiles(console);
    CostModel links = links(profile.read(files).cost());
    Source trace = files.input(tracePath);
    RecordedRun run = TraceFiles.read(trace);
    Replay<?> replay;
    try {
      replay = Replay.of(run);
    } catch (IllegalArgumentException e) {
      throw BadInputException.inFile(
          trace.name(),
          "this trace cannot be replayed: "
              + e.getMessage()
              + ". Trace a factorization with this version.");
    }
    var processGrid = grid == null ? null : new SetupChanges.Grid(grid.rows(), grid.columns());
    var changes =
        new SetupChanges(
            threads,
            ranks,
            processGrid,
            lookahead,
            multicast,
            perturbations,
            methods.choices(),
            links);
    Replay.Prediction prediction = replay.predict(changes);
    methods.warnOfUnused(console, Method.ARRIVAL_AWARE, Method.SHARED_WINDOW);
    if (replay.stalledShare() > NOTABLE_STALL) {
      console.warn(
          "the traced tasks lost "
              + Math.round(100 * replay.stalledShare())
              + "% of their time to other jobs or to pauses, and the prediction assumes the same."
              + " Trace on a quiet machine, with enough --memory, to predict for one.");
    }
    return describe(run, prediction);
  }

  private CostModel links(CostModel measured) {
    boolean isMeasured = !measured.equals(CostModel.DEFAULT);
    if (ranksPerHost != null && (ranksPerHost < 1 || !isMeasured)) {
      throw new UsageException(
          "--ranks-per-host takes a count of at least 1, and needs the cost model of a --profile.");
    }
    return isMeasured
        ? Overheads.TYPICAL.linkBeneath(measured, ranksPerHost == null ? 1 : ranksPerHost)
        : measured;
  }

  private static Result describe(RecordedRun run, Replay.Prediction prediction) {
    int ranks = prediction.ranks();
    double seconds = prediction.analysis().seconds();
    var result = new Result();
    result
        .put("simulated", true)
        .put("predicted_seconds", seconds)
        .put("predicted_work_seconds", prediction.workSeconds())
        .put("predicted_efficiency", prediction.efficiency())
        .put("run.threads", prediction.threads())
        .put("run.ranks", ranks)
        .put("run.bytes_sent", prediction.bytesSent());
    int tracedThreads = run.recordings().getFirst().shape().workers();
    result.row("Traced", on((double) run.nanos() / 1e9, run.ranks(), tracedThreads));
    result.row("Simulated", on(seconds, ranks, prediction.threads()));
    result.row("Simulated with", String.join(", ", prediction.settings()));
    result.row(
        "Simulated work",
        Formatting.seconds(prediction.workSeconds())
            + " in tasks, "
            + Formatting.bytes(prediction.bytesSent())
            + " sent");
    result.row(
        "Simulated efficiency",
        Formatting.brief(100 * prediction.efficiency()) + "% against the traced tasks on one core");
    result.paragraph("The figures below are simulated too.");
    Summaries.add(result, prediction.analysis());
    return result;
  }

  private static String on(double seconds, int ranks, int threads) {
    return Formatting.seconds(seconds)
        + " on "
        + Formatting.count(ranks, "rank")
        + " of "
        + Formatting.count(threads, "thread");
  }
}
