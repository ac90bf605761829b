package dev.tilechol.cli.experiments;

import dev.tilechol.cli.data.UserFiles;
import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.Subcommand;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.inputs.files.OutputFile;
import dev.tilechol.instrumentation.page.Plot;
import dev.tilechol.instrumentation.page.PlotPage;
import dev.tilechol.lab.experiments.CommandRunner;
import dev.tilechol.lab.experiments.JobShape;
import dev.tilechol.lab.experiments.LaunchCommand;
import dev.tilechol.lab.experiments.LaunchSchedule;
import dev.tilechol.lab.experiments.ProcessRunner;
import dev.tilechol.lab.experiments.ScaleJournal;
import dev.tilechol.lab.experiments.ScalingForecast;
import dev.tilechol.lab.experiments.ScalingJobs;
import dev.tilechol.lab.experiments.ScalingPoint;
import dev.tilechol.lab.experiments.TimedLaunch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Unmatched;

/** Measures how the time to factor changes with threads and ranks. */
@Command(
    name = "scale",
    header = "Measure strong or weak scaling over threads and ranks.",
    description =
        "Runs `factor` in fresh processes, in shuffled rounds. Options that are not listed here,"
            + " such as --grid and --tolerance, go to `factor`.",
    footer = {
      "  tilechol scale --grid 16384 --threads 1,2,4 --out scale.csv --report scale.html",
      "  tilechol scale --grid 8192 --weak --ranks 1,2,4 --launcher 'mpirun --bind-to none'",
      "  tilechol scale --grid 32768 --cores 16 --checkpoint splits"
    })
public final class ScaleCommand implements Subcommand {
  private static final int USUAL_DOUBLINGS = 2;
  private static final int MOST_DOUBLINGS = 10;

  @Mixin private ScaleOptions sweep;

  @Option(
      names = "--launches",
      paramLabel = "K",
      description = "Launches of each point. Default: 7.")
  private int launches = 7;

  @Option(
      names = "--launcher",
      paramLabel = "CMD",
      description =
          "Start the ranks with this command, such as srun. {ranks} and {threads} are filled in;"
              + " without {ranks}, -n and the count are added.")
  private @Nullable String starter;

  @Option(
      names = "--extend",
      paramLabel = "K",
      description = "Simulate K doublings past the last point of a strong curve. Default: 2.")
  private @Nullable Integer extend;

  @Option(
      names = "--checkpoint",
      paramLabel = "DIR",
      description = "Save finished launches in this folder, and resume from it.")
  private @Nullable Path checkpoint;

  @Option(names = "--out", paramLabel = "FILE", description = "Write the points as CSV.")
  private @Nullable Path tablePath;

  @Option(names = "--report", paramLabel = "FILE", description = "Write an HTML page with plots.")
  private @Nullable Path pagePath;

  @Unmatched private List<String> problem = new ArrayList<>();

  @Spec private CommandSpec command;

  private final CommandRunner runner;

  ScaleCommand() {
    this(new ProcessRunner());
  }

  ScaleCommand(CommandRunner runner) {
    this.runner = runner;
  }

  @Override
  public Result run(Console console) throws IOException {
    var experiment =
        new ExperimentRunner(runner, console, command, launches, LaunchSchedule.Order.ROUNDS);
    List<JobShape> shapes = sweep.shapes(experiment.conditions().cores());
    int doublings = doublings();
    ScalingJobs jobs = jobs(shapes);
    List<LaunchCommand> commands = shapes.stream().map(jobs::command).toList();

    var files = new UserFiles(console);
    jobs.problem().inputs().forEach(files::input);
    ScaleJournal journal = journal(experiment, jobs, shapes);
    OutputFile table = tablePath == null ? null : files.output(csv(tablePath));
    OutputFile page = pagePath == null ? null : files.output(pagePath);

    Result result = summary(jobs);
    List<ScalingPoint> points;
    if (journal.ofOtherVersion().isPresent()) {
      points = recorded(journal, shapes, result);
      console.warn(
          "another version of tilechol measured these launches, so none is added to them. To measure this version, give another --checkpoint folder.");
    } else {
      for (JobShape shape : shapes) {
        experiment.warnIfCrowded("the point with " + name(shape), shape.workers(), starter != null);
      }
      List<List<TimedLaunch>> trials =
          experiment.time(commands, journal, t -> requireShape(shapes.get(t.configuration()), t));
      experiment.describe(result, trials);
      points = new ArrayList<>(ScalingPoint.curve(shapes, trials, sweep.isWeak()));
      if (points.stream().map(point -> point.result().text("/factorization")).distinct().count()
          > 1) {
        console.warn(
            "some points took the flat factorization and others the nested one, so their speed-ups compare two methods. Give --factorization.");
      }
      if (doublings > 0) {
        console.status("Tracing one more launch, to simulate larger machines");
        var forecast =
            new ScalingForecast(
                runner, jobs, experiment.memory(), experiment.conditions().cores(), console::warn);
        points.addAll(forecast.beyond(points, doublings, traceFolder()));
      }
    }

    var scaling = new ScalingSummary(points, sweep.kind(), experiment.conditions().cores());
    scaling.describe(result);
    if (table != null) {
      table.writeText(scaling::writeCsv);
    }
    if (page != null) {
      List<Plot> plots = new ScalingPlots(points).all();
      page.writeText(new PlotPage(command.qualifiedName(), result.summaryLines(), plots)::write);
    }
    return result;
  }

  /** The points that have launches in another version's journal, whose conditions it reports. */
  private List<ScalingPoint> recorded(ScaleJournal journal, List<JobShape> shapes, Result result) {
    String conditions = journal.ofOtherVersion().orElseThrow();
    result.put("conditions.journal", conditions);
    result.row("Measured by", conditions);
    List<JobShape> measured = new ArrayList<>();
    List<List<TimedLaunch>> trials = new ArrayList<>();
    for (int i = 0; i < shapes.size(); i++) {
      List<TimedLaunch> all = journal.of(i, Integer.MAX_VALUE);
      if (!all.isEmpty()) {
        measured.add(shapes.get(i));
        trials.add(all);
      }
    }
    if (trials.isEmpty()) {
      throw new UsageException("the journal holds no launch. Give another --checkpoint folder.");
    }
    return ScalingPoint.curve(measured, trials, sweep.isWeak());
  }

  private int doublings() {
    if (!sweep.kind().equals("strong")) {
      if (extend != null && extend != 0) {
        throw new UsageException("--extend has no effect with --weak or --cores. Leave it out.");
      }
      return 0;
    }
    if (extend != null && (extend < 0 || extend > MOST_DOUBLINGS)) {
      throw new UsageException("--extend must be from 0 to " + MOST_DOUBLINGS + ".");
    }
    return extend == null ? USUAL_DOUBLINGS : extend;
  }

  private ScalingJobs jobs(List<JobShape> shapes) {
    var words = new LaunchCommand(problem);
    words.refuse("belongs to a single run of factor", "--dry-run", "--save-factor", "--trace");
    return new ScalingJobs(
        ExperimentRunner.tilechol(),
        words,
        starter == null ? null : LaunchCommand.split("--launcher", starter),
        sweep.isWeak() ? new ScalingJobs.WeakScaling(shapes.getFirst(), firstRows(words)) : null);
  }

  private static int firstRows(LaunchCommand problem) {
    String rows =
        problem
            .value("--grid")
            .orElseThrow(
                () -> new UsageException("--weak needs --grid N, its first point's size."));
    return ScaleOptions.count("--grid", rows, Integer.MAX_VALUE);
  }

  private ScaleJournal journal(ExperimentRunner experiment, ScalingJobs jobs, List<JobShape> shapes)
      throws IOException {
    if (checkpoint == null) {
      return ScaleJournal.inMemory();
    }
    String general = new LaunchCommand(List.of()).completed(experiment.memory()).toString();
    return ScaleJournal.in(
        checkpoint, jobs.identity(shapes), general + "; " + experiment.conditions().kind());
  }

  /** A launcher may put rank 0 on another host, which has a temporary folder of its own. */
  private Path traceFolder() {
    return checkpoint != null
        ? checkpoint
        : Path.of(starter == null ? System.getProperty("java.io.tmpdir") : ".");
  }

  private Result summary(ScalingJobs jobs) {
    String factor = ("factor " + jobs.problem()).strip();
    var result = new Result();
    result.put("scaling", sweep.kind()).put("command", factor);
    result.row("Command", factor);
    if (starter != null) {
      result.put("launcher", starter);
      result.row("Launcher", starter);
    }
    return result;
  }

  private static Path csv(Path path) {
    if (!path.toString().matches("(?i)-|.*\\.csv") && !OutputFile.isStream(path)) {
      throw new UsageException(
          "--out must name a .csv file, not " + path + ". --json prints JSON.");
    }
    return path;
  }

  private static void requireShape(JobShape wanted, TimedLaunch trial) {
    JobShape found = trial.result().shape();
    if (!found.equals(wanted)) {
      throw new UsageException(
          "a launch of %s ran on %s. Put {ranks} where --launcher takes the number of processes."
              .formatted(name(wanted), name(found)));
    }
  }

  private static String name(JobShape shape) {
    return Formatting.count(shape.ranks(), "rank")
        + " of "
        + Formatting.count(shape.threads(), "thread");
  }
}
