package dev.tilechol.cli.experiments;

import dev.tilechol.cli.frame.Console;
import dev.tilechol.cli.frame.Fields;
import dev.tilechol.cli.frame.Formatting;
import dev.tilechol.cli.frame.Result;
import dev.tilechol.cli.frame.UsageException;
import dev.tilechol.comm.job.Launch;
import dev.tilechol.lab.experiments.Campaign;
import dev.tilechol.lab.experiments.Conditions;
import dev.tilechol.lab.experiments.JobShape;
import dev.tilechol.lab.experiments.LaunchResult;
import dev.tilechol.lab.experiments.Launcher;
import dev.tilechol.lab.experiments.Median;
import dev.tilechol.lab.experiments.ScaleJournal;
import dev.tilechol.lab.experiments.Trial;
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

  private final Conditions conditions = Conditions.current();
  private final Launcher launcher;
  private final Console console;
  private final int launches;
  private final Campaign.Order order;
  private final Optional<String> memory;

  ExperimentRunner(
      Launcher launcher, Console console, CommandSpec command, int launches, Campaign.Order order) {
    if (launches < 1 || launches > MOST_LAUNCHES) {
      throw new UsageException(
          "--launches must be from 1 to " + MOST_LAUNCHES + ", not " + launches + ".");
    }
    if (isOneOfSeveral()) {
      throw new UsageException(
          "%1$s starts its own processes, so run it without mpirun or srun. See `tilechol %1$s --help`."
              .formatted(command.name()));
    }
    this.launcher = launcher;
    this.console = console;
    this.launches = launches;
    this.order = order;
    this.memory =
        Optional.ofNullable(command.findOption("--memory")).map(option -> option.getValue());
  }

  private static boolean isOneOfSeveral() {
    try {
      return Launch.current().size() > 1;
    } catch (IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  Conditions conditions() {
    return conditions;
  }

  /** A command with the general options that a launch needs. */
  Arguments completed(Arguments command) {
    Arguments words = command.has("--json") ? command : command.then("--json");
    words = words.has("--quiet") ? words : words.then("--quiet");
    return memory.isEmpty() || words.has("--memory") ? words : words.then("--memory", memory.get());
  }

  /** Runs a command once, outside the timed rounds. */
  LaunchResult ask(Arguments command, String time) throws IOException {
    return LaunchResult.of(launcher, completed(command).list(), time, console::warn);
  }

  /** The trials of each command. The check may throw to refuse one. */
  List<List<Trial>> time(List<Arguments> commands, ScaleJournal journal, Consumer<Trial> check)
      throws IOException {
    List<List<String>> lines = commands.stream().map(words -> completed(words).list()).toList();
    return new Campaign(launcher, journal, order, new Random())
        .run(lines, launches, new Watch(check));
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
  void describe(Result result, List<List<Trial>> trials) {
    String date = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    double[] loads = trials.stream().flatMap(List::stream).mapToDouble(Trial::load).toArray();
    String shuffled = order == Campaign.Order.ROUNDS ? "shuffled rounds" : "shuffled order";
    double load = Median.of(loads).value();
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
  static Fields describe(Fields fields, List<Trial> trials) {
    double[] times = Trial.seconds(trials);
    Median median = Median.of(times);
    LaunchResult answer = trials.getFirst().answer();
    return fields
        .put("seconds", median.value())
        .put("seconds_low", median.low())
        .put("seconds_high", median.high())
        .put("confidence", median.confidence())
        .put("times", Arrays.stream(times).boxed().toList())
        .put("n", (long) answer.number("/n"))
        .put("tile_size", (long) answer.number("/tiles/size"))
        .put("flops", (long) answer.number("/run/flops"))
        .put("simd", (long) answer.number("/run/simd"))
        .put("transport", answer.text("/run/transport"));
  }

  /** The shape that a launch says it had. */
  static JobShape shapeOf(Trial trial) {
    LaunchResult answer = trial.answer();
    return new JobShape((int) answer.number("/run/ranks"), (int) answer.number("/run/threads"));
  }

  static String interval(double low, double high) {
    return Double.isNaN(low) ? "" : Formatting.brief(low) + " to " + Formatting.brief(high);
  }

  static String percent(double share) {
    return Formatting.brief(100 * share) + "%";
  }

  private final class Watch implements Campaign.Listener {
    private final long startNanos = System.nanoTime();
    private final Consumer<Trial> check;
    private int started;

    Watch(Consumer<Trial> check) {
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
    public void finished(Trial trial) {
      check.accept(trial);
    }
  }
}
