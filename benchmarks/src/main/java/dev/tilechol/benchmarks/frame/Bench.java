package dev.tilechol.benchmarks.frame;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The options of a benchmark run, the way to launch tilechol, and the place for figures. */
public final class Bench {
  private final Path launcher;
  private final @Nullable Path data;
  private final @Nullable Path hmat;
  private final @Nullable Path release;
  private final int launches;

  public Bench(
      Path launcher,
      @Nullable Path data,
      @Nullable Path hmat,
      @Nullable Path release,
      int launches) {
    this.release = release;
    this.launcher = launcher;
    this.data = data;
    this.hmat = hmat;
    this.launches = launches;
  }

  /** The folder of real data sets, if one was given. */
  public Optional<Path> data() {
    return Optional.ofNullable(data);
  }

  public Optional<Path> hmat() {
    return Optional.ofNullable(hmat);
  }

  /** How often to run each command. */
  public int launches() {
    return launches;
  }

  /** The command line of tilechol, with JSON output. Each word FILE stands for the next file. */
  public List<String> tilechol(String arguments, Path... files) {
    List<String> command = new ArrayList<>(List.of(launcher.toString()));
    int next = 0;
    for (String word : arguments.split(" ", -1)) {
      command.add(word.equals("FILE") ? files[next++].toString() : word);
    }
    command.addAll(List.of("--json", "--quiet"));
    return command;
  }

  /** One of those command lines with the launcher of version 0.1.0, which must have been given. */
  public List<String> released(List<String> command) {
    if (release == null) {
      throw new IllegalStateException("this topic needs --release");
    }
    List<String> changed = new ArrayList<>(command);
    changed.set(0, release.toString());
    return changed;
  }

  public boolean hasRelease() {
    return release != null;
  }

  /** A command line behind a launcher such as "taskset -c 0". */
  public static List<String> under(String prefix, List<String> command) {
    List<String> whole = new ArrayList<>(List.of(prefix.split(" ", -1)));
    whole.addAll(command);
    return whole;
  }

  /**
   * For each command, the launch of median length. The commands take turns, so that a drift in the
   * machine's speed does not bias their ratios.
   */
  public List<FinishedProcess> medians(List<List<String>> commands)
      throws IOException, InterruptedException {
    List<List<FinishedProcess>> all = new ArrayList<>();
    commands.forEach(_ -> all.add(new ArrayList<>()));
    for (int round = 0; round < launches; round++) {
      for (int i = 0; i < commands.size(); i++) {
        all.get(i).add(FinishedProcess.of(commands.get(i)));
      }
    }
    all.forEach(runs -> runs.sort(Comparator.comparingDouble(FinishedProcess::seconds)));
    return all.stream().map(runs -> runs.get(launches / 2)).toList();
  }

  public FinishedProcess median(List<String> command) throws IOException, InterruptedException {
    return medians(List.of(command)).getFirst();
  }

  public void figure(String name, double value) {
    print(name, value, "");
  }

  public void atLeast(String name, double value, double target) {
    print(name, value, verdict("at least", target, value >= target));
  }

  public void atMost(String name, double value, double target) {
    print(name, value, verdict("at most", target, value <= target));
  }

  public void note(String text) {
    System.out.println(text);
  }

  private static String verdict(String relation, double target, boolean met) {
    return String.format(
        Locale.ROOT, "target %s %.3g: %s", relation, target, met ? "met" : "MISSED");
  }

  private void print(String name, double value, String verdict) {
    note(String.format(Locale.ROOT, "%-76s %10.4g  %s", name, value, verdict).stripTrailing());
  }
}
