package dev.tilechol.cli.experiments;

import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Fields;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.Subcommand;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.lab.experiments.CommandRunner;
import dev.tilechol.lab.experiments.LaunchCommand;
import dev.tilechol.lab.experiments.LaunchSchedule;
import dev.tilechol.lab.experiments.MedianInterval;
import dev.tilechol.lab.experiments.ProcessRunner;
import dev.tilechol.lab.experiments.RankSumComparison;
import dev.tilechol.lab.experiments.ScaleJournal;
import dev.tilechol.lab.experiments.TimedLaunch;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Times two configurations against each other. */
@Command(
    name = "compare",
    header = "Test which of two configurations factors faster.",
    description =
        "Each runs in fresh processes, in shuffled order, and a rank-sum test at the 5%% level"
            + " decides. A configuration is a command that factors, or a whole command line that"
            + " names a tilechol script, such as another build's or one under mpirun.",
    footer = {
      "  tilechol compare --a 'factor --tile-size 512' --b 'factor --tile-size 1024'",
      "  tilechol compare --a 'factor --ranks 2' --b 'mpirun -np 2 ./tilechol factor'"
    })
public final class CompareCommand implements Subcommand {
  private static final List<String> FACTORING =
      List.of("factor", "solve", "loglik", "fit", "predict", "simulate", "validate");

  @Option(
      names = "--a",
      paramLabel = "COMMAND",
      required = true,
      description = "The first configuration, in quotes.")
  private String a = "";

  @Option(
      names = "--b",
      paramLabel = "COMMAND",
      required = true,
      description = "The second. The ratio is its time over the first's.")
  private String b = "";

  @Option(names = "--launches", paramLabel = "K", description = "Launches of each. Default: 10.")
  private int launches = 10;

  @Spec private CommandSpec command;

  private final CommandRunner runner;

  CompareCommand() {
    this(new ProcessRunner());
  }

  CompareCommand(CommandRunner runner) {
    this.runner = runner;
  }

  @Override
  public Result run(Console console) throws IOException {
    var experiment =
        new ExperimentRunner(runner, console, command, launches, LaunchSchedule.Order.WHOLE);
    List<LaunchCommand> commands = List.of(configuration("--a", a), configuration("--b", b));
    if (launches < RankSumComparison.ENOUGH) {
      console.warn(
          "--launches %d is too few for any difference to be shown. Give at least %d."
              .formatted(launches, RankSumComparison.ENOUGH));
    }
    List<List<TimedLaunch>> trials =
        experiment.time(
            commands, ScaleJournal.inMemory(), trial -> warnIfCrowded(experiment, trial));
    var comparison =
        RankSumComparison.of(
            TimedLaunch.seconds(trials.get(0)), TimedLaunch.seconds(trials.get(1)));

    var result = new Result();
    String faster = comparison.ratio() > 1 ? "a" : "b";
    result
        .put("ratio", comparison.ratio())
        .put("ratio_low", comparison.low())
        .put("ratio_high", comparison.high())
        .put("p_value", comparison.pValue())
        .put("level", RankSumComparison.LEVEL)
        .put("faster", comparison.differs() ? faster : "neither")
        .put("enough_launches", comparison.couldDiffer())
        .put("a", ExperimentRunner.describe(new Fields().put("command", a), trials.get(0)))
        .put("b", ExperimentRunner.describe(new Fields().put("command", b), trials.get(1)));
    experiment.describe(result, trials);
    return result
        .table(
            List.of("", "Median seconds", "Interval", "Confidence", "Command"),
            List.of(row("A", a, trials.get(0)), row("B", b, trials.get(1))))
        .closing(verdict(comparison));
  }

  private static LaunchCommand configuration(String option, String text) {
    LaunchCommand words = LaunchCommand.split(option, text);
    words.refuse("leaves later launches nothing to time", "--checkpoint");
    words.refuse("factors nothing", "--dry-run");
    var _ = words.inputs();
    if (FACTORING.contains(words.list().getFirst())) {
      return ExperimentRunner.tilechol().then(words);
    }
    if (words.list().stream().anyMatch(word -> word.matches("(.*/)?tilechol(\\.jar)?"))) {
      return words;
    }
    throw new UsageException(
        "%s must start with %s, or name a tilechol script; it starts with \"%s\"."
            .formatted(option, Formatting.list(FACTORING, "or"), words.list().getFirst()));
  }

  private static void warnIfCrowded(ExperimentRunner experiment, TimedLaunch trial) {
    experiment.warnIfCrowded(
        trial.configuration() == 0 ? "A" : "B",
        trial.result().shape().workers(),
        !trial.result().wasOneProcess());
  }

  private static List<String> row(String name, String text, List<TimedLaunch> trials) {
    MedianInterval median = MedianInterval.of(TimedLaunch.seconds(trials));
    return List.of(
        name,
        Formatting.brief(median.value()),
        ExperimentRunner.interval(median.low(), median.high()),
        ExperimentRunner.percent(median.confidence()),
        text);
  }

  private static String verdict(RankSumComparison comparison) {
    String ratio = "B takes " + Formatting.brief(comparison.ratio()) + " times as long as A";
    if (!comparison.couldDiffer()) {
      return "No difference shown: these are too few launches to show any, however large.\n"
          + ratio
          + " in them, which may be chance.";
    }
    String winner = comparison.ratio() > 1 ? "A is faster." : "B is faster.";
    return "%s\n%s (%s interval %s; p = %s)."
        .formatted(
            comparison.differs() ? winner : "No difference shown.",
            ratio,
            ExperimentRunner.percent(1 - RankSumComparison.LEVEL),
            ExperimentRunner.interval(comparison.low(), comparison.high()),
            Formatting.number(comparison.pValue(), 2));
  }
}
