package dev.tilechol.cli.experiments;

import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Fields;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.comm.job.Launch;
import dev.tilechol.lab.experiments.CommandRunner;
import dev.tilechol.lab.experiments.HostConditions;
import dev.tilechol.lab.experiments.LaunchCommand;
import dev.tilechol.lab.experiments.LaunchResult;
import dev.tilechol.lab.experiments.LaunchSchedule;
import dev.tilechol.lab.experiments.MedianInterval;
import dev.tilechol.lab.experiments.ScaleJournal;
import dev.tilechol.lab.experiments.TimedLaunch;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;

/** What both commands do around their launches: checks, progress and the record of conditions. */
final class ExperimentRunner {
  private static final int MOST_LAUNCHES = 1000;

  private final HostConditions conditions = HostConditions.current();
  private final CommandRunner runner;
  private final Console console;
  private final int launches;
  private final LaunchSchedule.Order order;
  private final Optional<String> memory;

  ExperimentRunner(
      CommandRunner runner,
      Console console,
      CommandSpec command,
      int launches,
      LaunchSchedule.Order order) {
    if (launches < 1 || launches > MOST_LAUNCHES) {
      throw new UsageException(
          "--launches must be from 1 to " + MOST_LAUNCHES + ", not " + launches + ".");
    }
    if (isOneOfSeveral()) {
      throw new UsageException(
          "%1$s starts its own processes, so run it without mpirun or srun. See `tilechol %1$s --help`."
              .formatted(command.name()));
    }
    this.runner = runner;
    this.console = console;
    this.launches = launches;
    this.order = order;
    this.memory =
        Optional.ofNullable(command.findOption("--memory")).map(option -> option.getValue());
  }

  private static boolean isOneOfSeveral() {
    try {
      return !Launch.current().isAlone();
    } catch (IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  HostConditions conditions() {
    return conditions;
  }

  /** What starts the program again. The class is named as text, since its package uses this one. */
  static LaunchCommand tilechol() {
    return LaunchCommand.tilechol("dev.tilechol.cli.Main");
  }

  /** The heap that the user gave, which every launch gets too. */
  Optional<String> memory() {
    return memory;
  }

  /** The trials of each command. The check may throw to refuse one. */
  List<List<TimedLaunch>> time(
      List<LaunchCommand> commands, ScaleJournal journal, Consumer<TimedLaunch> check)
      throws IOException {
    List<List<String>> lines =
        commands.stream().map(words -> words.completed(memory).list()).toList();
    return new LaunchSchedule(runner, journal, order, new Random())
        .run(lines, launches, new LaunchProgress(check));
  }

  /** Warns of a run that this host has too few cores for. */
  void warnIfCrowded(String run, long workers, boolean mayLeaveHost) {
    if (workers > conditions.cores()) {
      console.warn(
          "%s has %s and this host has %s. %s they take turns, and the time shows that."
              .formatted(
                  run,
                  Formatting.count(workers, "worker"),
                  Formatting.count(conditions.cores(), "core"),
                  mayLeaveHost ? "Unless the launcher spreads them over hosts," : "So"));
    }
  }

  /** Adds the conditions of the experiment to its result. */
  void describe(Result result, List<List<TimedLaunch>> trials) {
    String date = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    double[] loads = trials.stream().flatMap(List::stream).mapToDouble(TimedLaunch::load).toArray();
    String shuffled = order == LaunchSchedule.Order.ROUNDS ? "shuffled rounds" : "shuffled order";
    double load = MedianInterval.of(loads).value();
    result
        .put("launches", launches)
        .put("conditions.date", date)
        .put("conditions.host", conditions.host())
        .put("conditions.processor", conditions.processor())
        .put("conditions.cores", conditions.cores())
        .put("conditions.system", conditions.system())
        .put("conditions.java", conditions.java())
        .put("conditions.java_options", conditions.javaOptions())
        .put("conditions.load", load < 0 ? Double.NaN : load);
    memory.ifPresent(size -> result.put("conditions.memory", size));
    result
        .row("Launches", launches + " of each, in " + shuffled + ", ending " + date)
        .row(
            "Host",
            joined(
                conditions.host(),
                conditions.processor(),
                Formatting.count(conditions.cores(), "core"),
                load < 0 ? "" : "load average " + Formatting.brief(load)))
        .row(
            "Software",
            joined(
                conditions.system(),
                "Java " + conditions.java(),
                conditions.javaOptions(),
                memory.map(size -> "heap " + size).orElse("")));
  }

  private static String joined(String... parts) {
    return String.join(", ", Stream.of(parts).filter(part -> !part.isEmpty()).toList());
  }

  /** Adds a configuration's times, and how it ran. */
  static Fields describe(Fields fields, List<TimedLaunch> trials) {
    double[] times = TimedLaunch.seconds(trials);
    MedianInterval median = MedianInterval.of(times);
    LaunchResult first = trials.getFirst().result();
    return fields
        .put("seconds", median.value())
        .put("seconds_low", median.low())
        .put("seconds_high", median.high())
        .put("confidence", median.confidence())
        .put("times", Arrays.stream(times).boxed().toList())
        .put("n", (long) first.number("/n"))
        .put("tile_size", (long) first.number("/tiles/size"))
        .put("flops", (long) first.number("/run/flops"))
        .put("simd", (long) first.number("/run/simd"))
        .put("transport", first.text("/run/transport"));
  }

  static String interval(double low, double high) {
    return Double.isNaN(low) ? "" : Formatting.brief(low) + " to " + Formatting.brief(high);
  }

  static String percent(double share) {
    return Formatting.brief(100 * share) + "%";
  }

  private final class LaunchProgress implements LaunchSchedule.Listener {
    private final long startNanos = System.nanoTime();
    private final Consumer<TimedLaunch> check;
    private int started;

    LaunchProgress(Consumer<TimedLaunch> check) {
      this.check = check;
    }

    @Override
    public void starting(int finished, int total) {
      String status = "Launch " + (finished + 1) + " of " + total;
      if (started > 0) {
        double each = (System.nanoTime() - startNanos) * 1e-9 / started;
        status += ", about " + Formatting.seconds(each * (total - finished)) + " left";
      } else if (finished > 0) {
        console.note("resuming after " + finished + " of " + total + " launches.");
      }
      started++;
      console.status(status);
    }

    @Override
    public void warning(String text) {
      console.warn(text);
    }

    @Override
    public void finished(TimedLaunch trial) {
      check.accept(trial);
    }
  }
}
