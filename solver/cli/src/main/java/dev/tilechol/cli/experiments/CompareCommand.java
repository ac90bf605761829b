package dev.tilechol.cli.experiments;

import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Fields;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.Subcommand;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.lab.experiments.Campaign;
import dev.tilechol.lab.experiments.Comparison;
import dev.tilechol.lab.experiments.Launcher;
import dev.tilechol.lab.experiments.Median;
import dev.tilechol.lab.experiments.Processes;
import dev.tilechol.lab.experiments.ScaleJournal;
import dev.tilechol.lab.experiments.Trial;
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

  private final Launcher launcher;

  CompareCommand() {
    this(new Processes());
  }

  CompareCommand(Launcher launcher) {
    this.launcher = launcher;
  }

  @Override
  public Result run(Console console) throws IOException {
    var bench = new ExperimentRunner(launcher, console, command, launches, Campaign.Order.WHOLE);
    List<Arguments> commands = List.of(configuration("--a", a), configuration("--b", b));
    if (launches < Comparison.ENOUGH) {
      console.warn(
          "--launches %d is too few for any difference to be shown. Give at least %d."
              .formatted(launches, Comparison.ENOUGH));
    }
    List<List<Trial>> trials =
        bench.time(commands, ScaleJournal.inMemory(), trial -> warnIfCrowded(bench, trial));
    var comparison = Comparison.of(Trial.seconds(trials.get(0)), Trial.seconds(trials.get(1)));

    var result = new Result();
    String faster = comparison.ratio() > 1 ? "a" : "b";
    result
        .put("ratio", comparison.ratio())
        .put("ratio_low", comparison.low())
        .put("ratio_high", comparison.high())
        .put("p_value", comparison.pValue())
        .put("level", Comparison.LEVEL)
        .put("faster", comparison.differs() ? faster : "neither")
        .put("enough_launches", comparison.couldDiffer())
        .put("a", ExperimentRunner.describe(new Fields().put("command", a), trials.get(0)))
        .put("b", ExperimentRunner.describe(new Fields().put("command", b), trials.get(1)));
    bench.describe(result, trials);
    return result
        .table(
            List.of("", "Median seconds", "Interval", "Confidence", "Command"),
            List.of(row("A", a, trials.get(0)), row("B", b, trials.get(1))))
        .closing(verdict(comparison));
  }

  private static Arguments configuration(String option, String text) {
    Arguments words = Arguments.split(option, text);
    words.refuse("leaves later launches nothing to time", "--checkpoint");
    words.refuse("factors nothing", "--dry-run");
    var _ = words.inputs();
    if (FACTORING.contains(words.list().getFirst())) {
      return Arguments.tilechol().then(words);
    }
    if (words.list().stream().anyMatch(word -> word.matches("(.*/)?tilechol(\\.jar)?"))) {
      return words;
    }
    throw new UsageException(
        "%s must start with %s, or name a tilechol script; it starts with \"%s\"."
            .formatted(option, Formatting.list(FACTORING, "or"), words.list().getFirst()));
  }

  private static void warnIfCrowded(ExperimentRunner bench, Trial trial) {
    bench.warnIfCrowded(
        trial.configuration() == 0 ? "A" : "B",
        ExperimentRunner.shapeOf(trial).workers(),
        !trial.answer().text("/run/transport").equals("loopback"));
  }

  private static List<String> row(String name, String text, List<Trial> trials) {
    Median median = Median.of(Trial.seconds(trials));
    return List.of(
        name,
        Formatting.brief(median.value()),
        ExperimentRunner.interval(median.low(), median.high()),
        ExperimentRunner.percent(median.confidence()),
        text);
  }

  private static String verdict(Comparison comparison) {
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
            ExperimentRunner.percent(1 - Comparison.LEVEL),
            ExperimentRunner.interval(comparison.low(), comparison.high()),
            Formatting.number(comparison.pValue(), 2));
  }
}
