package dev.tilechol.lab.experiments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LaunchScheduleTest {
  private static final Path RELEASED = Path.of("src/test/resources/released/scale-1/scale.journal");

  /** The journal has a whole round of four points, and one launch of the next. */
  @Test
  void aJournalOfVersionOneIsResumed(@TempDir Path folder) throws IOException {
    List<String> saved = Files.readAllLines(Files.copy(RELEASED, folder.resolve("scale.journal")));
    String[] experiment = saved.get(1).split("; (?=--json)", 2);
    List<String> launched = new ArrayList<>();
    CommandRunner runner =
        command -> {
          launched.addAll(command);
          return new CommandRunner.Outcome(0, "{\"seconds\":{\"factor\":9}}", "");
        };
    var campaign =
        new LaunchSchedule(
            runner,
            ScaleJournal.in(folder, experiment[0], experiment[1]),
            LaunchSchedule.Order.ROUNDS,
            new Random(1));
    List<List<TimedLaunch>> trials =
        campaign.run(Stream.of("0", "1", "2", "3").map(List::of).toList(), 2, new Deaf());

    assertThat(launched).containsExactlyInAnyOrder("0", "2", "3");
    assertThat(TimedLaunch.seconds(trials.get(1))).containsExactly(1.334561633, 1.549270001);
    assertThat(Files.readAllLines(folder.resolve("scale.journal")))
        .hasSize(saved.size() + 3)
        .startsWith(saved.toArray(String[]::new));
  }

  /**
   * On this machine every other launch is slow, so shuffled rounds would raise an alarm in 2 of 32
   * comparisons. With 5 launches of each, the test's exact level is 8 of the 252 ways to deal them.
   */
  @Test
  void timesThatDependOnEachOtherRaiseNoMoreFalseAlarms() throws IOException {
    int repeats = 2000;
    var count = new AtomicInteger();
    CommandRunner alternating =
        _ -> {
          int launch = count.getAndIncrement() % 10;
          return new CommandRunner.Outcome(
              0, "{\"seconds\":{\"factor\":" + (1 + launch + 100 * (launch % 2)) + "}}", "");
        };
    var random = new Random(2);
    int alarms = 0;
    for (int i = 0; i < repeats; i++) {
      var campaign =
          new LaunchSchedule(
              alternating, ScaleJournal.inMemory(), LaunchSchedule.Order.WHOLE, random);
      List<List<TimedLaunch>> trials =
          campaign.run(List.of(List.of("a"), List.of("b")), 5, new Deaf());
      alarms +=
          RankSumComparison.of(
                      TimedLaunch.seconds(trials.get(0)), TimedLaunch.seconds(trials.get(1)))
                  .differs()
              ? 1
              : 0;
    }
    double level = 8.0 / 252;
    assertThat((double) alarms / repeats).isCloseTo(level, within(3 * Math.sqrt(level / repeats)));
  }

  private static final class Deaf implements LaunchSchedule.Listener {
    @Override
    public void starting(int finished, int total) {}

    @Override
    public void warning(String text) {}

    @Override
    public void finished(TimedLaunch trial) {}
  }
}
