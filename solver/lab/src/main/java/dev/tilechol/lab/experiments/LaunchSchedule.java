package dev.tilechol.lab.experiments;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Launches commands in a random order, so that a machine that changes its speed favours none. */
public record LaunchSchedule(
    CommandRunner runner, ScaleJournal journal, Order order, RandomGenerator random) {
  /** What is shuffled. */
  public enum Order {
    /** Each round, which holds every command once. An experiment that stops early is balanced. */
    ROUNDS,
    /**
     * All the launches together. Every way to deal the times to equal commands is then as likely as
     * any other, which makes the rank-sum test exact however the times depend on each other.
     */
    WHOLE
  }

  /** Hears of an experiment as it runs. */
  public interface Listener {
    void starting(int finished, int total);

    void warning(String text);

    /** May throw to refuse the launch, which is then not recorded. */
    void finished(TimedLaunch trial);
  }

  /** So many trials of each command, of which only those missing from the journal are run. */
  public List<List<TimedLaunch>> run(List<List<String>> commands, int launches, Listener listener)
      throws IOException {
    List<Integer> sequence = missing(commands.size(), launches);
    int total = commands.size() * launches;
    int finished = total - sequence.size();
    var heard = new HashSet<Integer>();
    for (int configuration : sequence) {
      listener.starting(finished++, total);
      // A command's later launches would repeat its warnings, with other figures in them.
      Consumer<String> warnings = heard.add(configuration) ? listener::warning : _ -> {};
      double load = ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage();
      LaunchResult result =
          LaunchResult.of(runner, commands.get(configuration), TimedLaunch.TIME, warnings);
      var trial = new TimedLaunch(configuration, load, result);
      listener.finished(trial);
      journal.add(trial);
    }
    return IntStream.range(0, commands.size()).mapToObj(i -> journal.of(i, launches)).toList();
  }

  private List<Integer> missing(int configurations, int launches) {
    var sequence = new ArrayList<Integer>();
    for (int round = 1; round <= launches; round++) {
      int start = order == Order.ROUNDS ? sequence.size() : 0;
      for (int configuration = 0; configuration < configurations; configuration++) {
        if (journal.of(configuration, round).size() < round) {
          sequence.add(configuration);
        }
      }
      Collections.shuffle(sequence.subList(start, sequence.size()), random);
    }
    return sequence;
  }
}
