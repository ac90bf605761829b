package dev.tilechol.benchmarks;

import dev.tilechol.benchmarks.delivery.EarlyBirdGain;
import dev.tilechol.benchmarks.delivery.TreeChoice;
import dev.tilechol.benchmarks.diagnosis.FollowedAdvice;
import dev.tilechol.benchmarks.diagnosis.RecordingCost;
import dev.tilechol.benchmarks.diagnosis.TraceAgreement;
import dev.tilechol.benchmarks.diagnosis.Verdicts;
import dev.tilechol.benchmarks.estimates.DryRuns;
import dev.tilechol.benchmarks.estimates.ErrorEstimates;
import dev.tilechol.benchmarks.experiments.FalseAlarms;
import dev.tilechol.benchmarks.frame.Bench;
import dev.tilechol.benchmarks.frame.Topic;
import dev.tilechol.benchmarks.network.CollectiveSpeed;
import dev.tilechol.benchmarks.network.MpiBandwidth;
import dev.tilechol.benchmarks.network.SharedWindow;
import dev.tilechol.benchmarks.reading.ReadingSpeed;
import dev.tilechol.benchmarks.replay.ReplayAccuracy;
import dev.tilechol.benchmarks.replay.RuntimeCosts;
import dev.tilechol.benchmarks.replay.SimulatedScaling;
import dev.tilechol.benchmarks.speed.BlockSpeed;
import dev.tilechol.benchmarks.speed.ChoiceSpeed;
import dev.tilechol.benchmarks.speed.DenseSpeed;
import dev.tilechol.benchmarks.speed.FactorSpeed;
import dev.tilechol.benchmarks.speed.KernelSpeed;
import dev.tilechol.benchmarks.speed.MillionsSpeed;
import dev.tilechol.benchmarks.speed.PeerSpeed;
import dev.tilechol.benchmarks.speed.RankSpeed;
import dev.tilechol.benchmarks.statistics.FitCost;
import dev.tilechol.benchmarks.statistics.FormulaCost;
import dev.tilechol.benchmarks.statistics.StatisticsCost;
import dev.tilechol.benchmarks.statistics.ValidationCost;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the chosen topics, one after another. Nothing else should run on the machine meanwhile. */
@Command(
    name = "benchmarks/run",
    mixinStandardHelpOptions = true,
    description = "Measures tilechol, and prints each figure beside its target.")
public final class Benchmarks implements Callable<Integer> {
  private static final Map<String, Topic> TOPICS = new LinkedHashMap<>();

  static {
    TOPICS.put("kernels", new KernelSpeed());
    TOPICS.put("blocks", new BlockSpeed());
    TOPICS.put("factor", new FactorSpeed());
    TOPICS.put("millions", new MillionsSpeed());
    TOPICS.put("choice", new ChoiceSpeed());
    TOPICS.put("dense", new DenseSpeed());
    TOPICS.put("peers", new PeerSpeed());
    TOPICS.put("statistics", new StatisticsCost());
    TOPICS.put("validation", new ValidationCost());
    TOPICS.put("formulas", new FormulaCost());
    TOPICS.put("fit", new FitCost());
    TOPICS.put("errors", new ErrorEstimates());
    TOPICS.put("dry-run", new DryRuns());
    TOPICS.put("ranks", RankSpeed.NESTED);
    TOPICS.put("flat-ranks", RankSpeed.FLAT);
    TOPICS.put("bandwidth", new MpiBandwidth());
    TOPICS.put("window", new SharedWindow());
    TOPICS.put("collectives", new CollectiveSpeed());
    TOPICS.put("runtime", new RuntimeCosts());
    TOPICS.put("early-bird", new EarlyBirdGain());
    TOPICS.put("trees", TreeChoice.ALONE);
    TOPICS.put("trees-latency", TreeChoice.inFactorization("latency=20ms"));
    TOPICS.put("trees-bandwidth", TreeChoice.inFactorization("bandwidth=20MB/s"));
    TOPICS.put("replay", ReplayAccuracy.NESTED);
    TOPICS.put("flat-replay", ReplayAccuracy.FLAT);
    TOPICS.put("scaling", new SimulatedScaling());
    TOPICS.put("false-alarms", new FalseAlarms());
    TOPICS.put("reading", new ReadingSpeed());
    TOPICS.put("recording", new RecordingCost());
    TOPICS.put("traces", new TraceAgreement());
    TOPICS.put("verdicts", new Verdicts(false, false));
    TOPICS.put("rank-verdicts", new Verdicts(false, true));
    TOPICS.put("nested-verdicts", new Verdicts(true, false));
    TOPICS.put("nested-rank-verdicts", new Verdicts(true, true));
    TOPICS.put("advice", new FollowedAdvice());
  }

  @Parameters(paramLabel = "TOPIC", description = "Any of ${sys:topics}. Default: all.")
  private List<String> chosen = new ArrayList<>();

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "The folder with the real data sets, such as jason3_train.csv.")
  private @Nullable Path data;

  @Option(
      names = "--hmat",
      paramLabel = "FILE",
      description = "A built timing program for hmat-oss.")
  private @Nullable Path hmat;

  @Option(names = "--release", paramLabel = "FILE", description = "The launcher of version 0.1.0.")
  private @Nullable Path release;

  @Option(
      names = "--launches",
      paramLabel = "K",
      description = "Launches for each median. Default: 3.")
  private int launches = 3;

  private Benchmarks() {}

  @Override
  public Integer call() throws Exception {
    if (!TOPICS.keySet().containsAll(chosen) || launches < 1) {
      CommandLine.usage(this, System.err);
      return 2;
    }
    var bench =
        new Bench(
            Path.of(System.getProperty("tilechol.launcher", "./tilechol")),
            data,
            hmat,
            release,
            launches);
    for (var topic : TOPICS.entrySet()) {
      if (chosen.isEmpty() || chosen.contains(topic.getKey())) {
        bench.note("== " + topic.getKey());
        topic.getValue().run(bench);
      }
    }
    return 0;
  }

  public static void main(String[] arguments) {
    System.setProperty("topics", String.join(", ", TOPICS.keySet()));
    System.exit(new CommandLine(new Benchmarks()).execute(arguments));
  }
}
