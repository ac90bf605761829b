package dev.tilechol.solver.experiments;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
  private static final Path RELEASED = Path.of("src/test/resources/released/scale-1/scale.journal");

  /** The journal has a whole round of four points, and one launch of the next. */
  @Test
  void aJournalOfVersionOneIsResumed(@TempDir Path folder) throws IOException {
    List<String> saved = Files.readAllLines(Files.copy(RELEASED, folder.resolve("scale.journal")));
    List<String> launched = new ArrayList<>();
    Launcher launcher =
        command -> {
          launched.addAll(command);
          return new Launcher.Outcome(0, "{\"seconds\":{\"factor\":9}}", "");
        };
    var campaign = new Campaign(launcher, Journal.in(folder, saved.get(1)), new Random(1));
    List<List<Trial>> trials =
        campaign.run(Stream.of("0", "1", "2", "3").map(List::of).toList(), 2, new Deaf());

    assertThat(launched).containsExactlyInAnyOrder("0", "2", "3");
    assertThat(Trial.seconds(trials.get(1))).containsExactly(1.334561633, 1.549270001);
    assertThat(Files.readAllLines(folder.resolve("scale.journal")))
        .hasSize(saved.size() + 3)
        .startsWith(saved.toArray(String[]::new));
  }

  private static final class Deaf implements Campaign.Listener {
    @Override
    public void starting(int finished, int total) {}

    @Override
    public void warning(String text) {}

    @Override
    public void finished(Trial trial) {}
  }
}
