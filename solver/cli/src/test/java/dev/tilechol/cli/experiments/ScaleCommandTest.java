package dev.tilechol.cli.experiments;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.cli.CliRun;
import dev.tilechol.lab.experiments.CommandRunner;
import dev.tilechol.lab.experiments.LaunchCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScaleCommandTest {
  private final FakeMachine machine = new FakeMachine();
  @TempDir Path folder;

  private CliRun scale(String arguments) throws IOException {
    return machine.scale(
        Stream.of(arguments.split(" "))
            .map(word -> word.replace("DIR", folder.toString()))
            .toArray(String[]::new));
  }

  private static List<String> column(CliRun run, String array, String key) {
    return run.fields().entrySet().stream()
        .filter(field -> field.getKey().matches(array + "\\.\\d+\\." + key))
        .map(Map.Entry::getValue)
        .toList();
  }

  @Test
  void strongScalingGivesEveryCombinationAndMarksWhatIsSimulated() throws IOException {
    CliRun run = scale("--threads 2,1 --ranks 1,2 --out DIR/s.csv --report DIR/s.html");

    assertThat(column(run, "points", "ranks")).containsExactly("1", "1", "2", "2");
    assertThat(column(run, "points", "speedup")).containsExactly("1.0", "2.0", "2.0", "2.0");
    assertThat(column(run, "points", "efficiency")).containsExactly("1.0", "1.0", "1.0", "0.5");
    assertThat(column(run, "points", "bottleneck"))
        .containsExactly("compute", "compute", "communication", "communication");
    assertThat(column(run, "simulated_points", "ranks")).containsExactly("4", "8");
    // The traced launch takes twice the median, so predictions are halved.
    assertThat(column(run, "simulated_points", "seconds")).containsExactly("2.0", "1.0");
    assertThat(Files.readAllLines(folder.resolve("s.csv")))
        .hasSize(7)
        .endsWith("8,2,100,0,1.0,,,,8.0,,,0.5,communication,true");
    assertThat(folder.resolve("s.html"))
        .content()
        .contains("\"name\":\"simulated\"", "measured, 2 ranks", "communication");
  }

  @Test
  void eachRoundHoldsEveryPointInItsOwnOrder() throws IOException {
    scale("--threads 1,2,3 --launches 30 --extend 0 --tolerance 1e-4").fields();

    var orders = new HashSet<List<String>>();
    for (int round = 0; round < 30; round++) {
      List<LaunchCommand> launches = machine.launched.subList(3 * round, 3 * round + 3);
      orders.add(launches.stream().map(w -> w.value("--threads").orElseThrow()).toList());
    }
    assertThat(orders)
        .hasSizeGreaterThan(1)
        .allSatisfy(order -> assertThat(order).containsExactlyInAnyOrder("1", "2", "3"));
    assertThat(machine.launched)
        .hasSize(90)
        .allMatch(words -> words.toString().contains(" factor --tolerance 1e-4 "));
  }

  @Test
  void weakScalingGrowsTheProblemAndCountsItsWork() throws IOException {
    CliRun run = scale("--weak --grid=1e2 --threads 1,4 --launches 1");

    assertThat(column(run, "points", "n")).containsExactly("100", "400");
    assertThat(run.number("points.1.speedup")).isEqualTo(2);
    assertThat(run.number("points.1.efficiency")).isEqualTo(0.5);
    assertThat(run.err()).contains("95% takes 6 launches").doesNotContain("two methods");
    assertThat(scale("--weak --grid 5000 --threads 1,2 --launches 1").err())
        .contains("two methods");
  }

  @Test
  void aFixedCoreCountIsSplitEveryWayAndTooManyWorkersAreWarnedOf() throws IOException {
    CliRun run = scale("--cores 10201 --launches 1");

    assertThat(column(run, "points", "ranks")).containsExactly("1", "101", "10201");
    assertThat(column(run, "points", "threads")).containsExactly("10201", "101", "1");
    assertThat(run.err()).contains("warning: the point with 101 ranks of 101 threads has 10,201");
    assertThat(run.err()).contains("shared cores");
    assertThat(scale("--cores 1 --launches 1").err()).doesNotContain("warning", "shared cores");
  }

  @Test
  void aLauncherIsGivenTheCountsAndMustHonourThem() throws IOException {
    machine
        .scale("--ranks=3", "--threads=2", "--extend=0", "--launcher=srun -c {threads}")
        .fields();
    CliRun ignored = machine.scale("--ranks=3", "--launcher=run --tasks={ranks}");

    assertThat(machine.launched.getFirst().list())
        .startsWith("srun", "-c", "2", "-n", "3")
        .doesNotContain("--ranks");
    assertThat(ignored.exit()).isEqualTo(2);
    assertThat(ignored.err()).contains("3 ranks of 1 thread ran on 1 rank of");
  }

  @Test
  void aFailedLaunchGivesItsMessageAndCodeAndTheNextRunResumes() throws IOException {
    String arguments = "--threads 1,2 --launches 4 --extend 0 --checkpoint DIR/saved";
    machine.behaviour =
        words ->
            machine.launched.size() == 4
                ? new CommandRunner.Outcome(4, "", "error: not enough memory.\n")
                : FakeMachine.answer(words);

    CliRun failed = scale(arguments);
    CliRun resumed = scale(arguments);

    assertThat(failed.exit()).isEqualTo(4);
    assertThat(failed.err()).endsWith("exit code 4: not enough memory.");
    assertThat(resumed.err()).contains("resuming after 3 of 8");
    assertThat(column(resumed, "points", "times\\.\\d")).hasSize(8);
    assertThat(machine.launched).hasSize(9);
  }

  @Test
  void aJournalOfAnotherExperimentOrVersionOrWithDamageIsRefusedAndKept() throws IOException {
    Path data = Files.writeString(folder.resolve("a.csv"), "x,y\n");
    String arguments = "--data DIR/a.csv --threads 1 --launches 1 --extend 0 --checkpoint DIR";
    scale(arguments).fields();
    Path journal = folder.resolve("scale.journal");
    String saved = Files.readString(journal);

    assertThat(scale(arguments + " --seed 1").err()).contains("another experiment");
    assertThat(journal).hasContent(saved);
    Files.writeString(journal, saved.replace("journal 1", "journal 2"));
    assertThat(scale(arguments).err()).contains("another version");
    Files.writeString(journal, saved.substring(0, saved.length() - 9));
    assertThat(scale(arguments).err()).contains("scale.journal:3", "damaged");
    Files.writeString(journal, saved);
    Files.writeString(data, "x,y\n1,2\n");
    assertThat(scale(arguments).err()).contains("another experiment");
    assertThat(scale("--data DIR/a.csv --out DIR/a.csv").err()).contains("overwrite an input");
    assertThat(machine.launched).hasSize(1);
  }

  /** The release's journal has a whole round of four points, and one launch of the next. */
  @Test
  void anotherVersionsJournalIsReportedWholeAndGetsNoLaunch() throws IOException {
    Path released = Path.of("../lab/src/test/resources/released/scale-1/scale.journal");
    Path journal = Files.copy(released, folder.resolve("scale.journal"));
    String arguments = " --ranks 1,2 --threads 1,2 --checkpoint DIR";

    CliRun run = scale("--grid 4096" + arguments);

    assertThat(column(run, "points", "times\\.\\d")).hasSize(5).contains("1.549270001");
    assertThat(run.text("conditions.journal")).startsWith("tilechol 0.1.0");
    assertThat(run.err()).contains("none is added");
    assertThat(journal).hasSameTextualContentAs(released);
    assertThat(scale("--grid 409" + arguments).err()).contains("another experiment");
    Files.write(journal, Files.readAllLines(released).subList(0, 4));
    assertThat(column(scale("--grid 4096" + arguments), "points", "ranks"))
        .containsExactly("1", "2");
    assertThat(machine.launched).isEmpty();
  }

  @Test
  void aFailedReplayKeepsTheMeasurements() throws IOException {
    machine.behaviour =
        words ->
            words.has("replay")
                ? new CommandRunner.Outcome(2, "", "error: too many\n")
                : FakeMachine.answer(words);

    CliRun run = scale("--threads 1,2 --launches 1");

    assertThat(column(run, "points", "seconds")).containsExactly("8.0", "4.0");
    assertThat(run.err()).contains("warning: the simulated curve is cut short", "too many");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --threads 1,,2        | --threads must be a whole number
          --ranks 0,1           | --ranks must be at least 1
          --launches 0          | --launches must be from 1
          --cores 4 --ranks 3   | must divide --cores 4
          --cores 4 --threads 2 | neither --threads nor --weak
          --weak                | --weak needs --grid
          --cores 2 --extend 1  | --extend has no effect
          --data -              | --data must name a file
          --dry-run             | --dry-run belongs to a single run
          --out DIR/s.json      | must name a .csv file
          --report DIR/no/s.htm | its folder does not exist
          """)
  void aMistakeCostsNoLaunch(String arguments, String message) throws IOException {
    CliRun run = scale(arguments);

    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains(message);
    assertThat(machine.launched).isEmpty();
  }

  @Test
  void realProcessesAreTimedTracedAndReplayed() {
    CliRun run =
        CliRun.of(
            (Object[]) "scale --grid 400 --threads 1 --launches 1 --extend 1 --json".split(" "));

    assertThat(run.number("points.0.n")).isEqualTo(400);
    assertThat(run.number("points.0.flops")).isPositive();
    assertThat(run.text("points.0.bottleneck")).isNotEmpty();
    assertThat(run.number("simulated_points.0.threads")).isEqualTo(2);
    assertThat(run.number("simulated_points.0.seconds")).isPositive();
  }
}
