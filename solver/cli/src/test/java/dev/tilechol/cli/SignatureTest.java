package dev.tilechol.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tilechol.cli.experiments.FakeMachine;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds this build against {@code config/signature}, which "./build signature" adds to: the
 * options, the JSON keys, and as much of the API as the manual shows. A line may go only when the
 * changelog has an entry such as "- Removed `Solver.old`. Upgrade: ...".
 */
public class SignatureTest {
  private static final Path PROJECT = Path.of("../..");
  private static final boolean RECORDING = Boolean.getBoolean("tilechol.record");

  private static final String POINTS = "src/test/resources/released/points.csv";
  private static final String DATA = " --data " + POINTS + " --value z --variance 2 --range 150";

  /** In these, @NAME is a temporary file. */
  private static final List<String> COMMANDS =
      List.of(
          "factor --grid 64 --tile-size 16 --anisotropy 2,0 --trace @trace.json",
          "factor --grid 9 --dry-run",
          "solve --grid 9 --rhs ones --refine",
          "loglik --time day --time-scale 9" + DATA,
          "fit --fix smoothness --covariates height" + DATA,
          "predict --nugget 1 --at " + POINTS + DATA,
          "simulate --grid 9 --out @draws.csv",
          "validate --folds 2" + DATA,
          "variogram --directions 2" + DATA,
          "report @trace.json",
          "replay @trace.json",
          "network --ranks 2",
          "tune --ranks 2 --threads 1 --grid 4096 --out @profile.json",
          "doctor");

  @TempDir Path folder;

  @Test
  void theApiIsAsReleased() throws IOException {
    check("api.txt", Signature.ofApi(), Signature.ofApi(DocumentedNames.inManual(PROJECT)));
  }

  @Test
  void theOptionsAreAsReleased() throws IOException {
    check("options.txt", Signature.ofOptions(), Signature.ofOptions());
  }

  @Test
  void theJsonKeysAreAsReleased() throws IOException {
    var keys = new TreeSet<String>();
    for (String command : COMMANDS) {
      Object[] words =
          Arrays.stream((command + " --json").split(" "))
              .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)) : word)
              .toArray();
      keys.addAll(Signature.ofKeys(words[0].toString(), CliRun.of(words)));
    }
    var machine = new FakeMachine();
    keys.addAll(Signature.ofKeys("scale", machine.scale("--threads=1,2", "--grid=100")));
    keys.addAll(Signature.ofKeys("compare", machine.compare("--a=factor", "--b=factor --ranks 2")));
    check("json.txt", keys, keys);
  }

  private static void check(String name, Set<String> current, Set<String> shown)
      throws IOException {
    Path log = PROJECT.resolve("CHANGELOG.md");
    String changelog = Files.exists(log) ? Files.readString(log) : "";
    check(PROJECT.resolve("config/signature/" + name), current, shown, changelog, RECORDING);
  }

  /** A promise is made by the manual, but outlasts its place there. */
  private static void check(
      Path file, Set<String> current, Set<String> shown, String changelog, boolean recording)
      throws IOException {
    Set<String> withdrawn = DocumentedNames.withdrawnBy(changelog);
    var promised = new TreeSet<>(Files.readAllLines(file));
    promised.removeIf(
        line ->
            !current.contains(line) && !Collections.disjoint(withdrawn, Signature.namesFor(line)));
    assertThat(promised.stream().filter(line -> !current.contains(line)))
        .as("promised in %s, but removed or changed with no upgrade step in CHANGELOG.md", file)
        .isEmpty();
    if (recording) {
      promised.addAll(shown);
      Files.write(file, promised);
    } else {
      assertThat(shown.stream().filter(line -> !promised.contains(line)))
          .as("not in %s; to promise these for good, run ./build signature", file)
          .isEmpty();
    }
  }

  /** A type as it was released. */
  public interface Old {
    int size();
  }

  /** The same to its callers. */
  public record Recast(int size) {}

  /** The same, with one more method. */
  public interface Grown extends Old {
    void clear();
  }

  /** The same, with another return type. */
  public interface Changed {
    long size();
  }

  private void checkAsOld(Class<?> type, String changelog, boolean recording) throws IOException {
    Path file = folder.resolve("api.txt");
    if (Files.notExists(file)) {
      Files.write(file, Signature.of(Old.class, _ -> true));
    }
    Set<String> lines =
        Signature.of(type, member -> !(member instanceof Constructor)).stream()
            .map(line -> line.replace(type.getSimpleName(), "Old"))
            .collect(Collectors.toSet());
    check(file, lines, lines, changelog, recording);
  }

  @Test
  void aChangeFailsEvenWhenRecordingAndAnAdditionUntilItIsRecorded() throws IOException {
    checkAsOld(Recast.class, "", false);
    assertThatThrownBy(() -> checkAsOld(Changed.class, "", true))
        .hasMessageContainingAll("removed or changed", "int size()");
    assertThatThrownBy(() -> checkAsOld(Grown.class, "", false))
        .hasMessageContainingAll("./build signature", "void clear()");
    checkAsOld(Grown.class, "", true);
    checkAsOld(Grown.class, "", false);
    assertThatThrownBy(() -> checkAsOld(Old.class, "", true)).hasMessageContaining("clear()");
  }

  @Test
  void onlyTheNewestVersionsUpgradeStepLetsALineGo() throws IOException {
    String entry = "- Replaced `SignatureTest.Old.size`.\n  Upgrade: take a long.\n";
    for (String changelog :
        List.of(
            "## 2\n- Replaced `SignatureTest.Old.size`.\n- Removed `--x`. Upgrade: omit it.\n",
            "## 2\n" + entry.replace("size", "clear"),
            "## 2\n" + entry.replace("Replaced", "Sped up"),
            "## 3\n## 2\n" + entry)) {
      assertThatThrownBy(() -> checkAsOld(Changed.class, changelog, true))
          .hasMessageContaining("int size()");
    }
    checkAsOld(Changed.class, "## 2\n" + entry, true);
    assertThat(folder.resolve("api.txt")).content().contains("long size()").doesNotContain("int ");
    assertThat(Signature.namesFor("factor --grid VALUE")).contains("--grid", "factor --grid");
    assertThat(Signature.namesFor("factor tiles.size")).contains("tiles.size");
  }

  @Test
  void theManualPromisesWhatItNamesAndTheTypesThatThoseLeadTo() {
    String page = "Ask a `Cholesky` for its `tiles()`, and then `maxRank`.\n\nThe key `size`.";
    assertThat(Signature.ofApi(DocumentedNames.in(page)))
        .contains("dev.tilechol.solver.api.TileStatistics: int maxRank()")
        .noneMatch(line -> line.contains("size()") || line.contains("logDeterminant"));
  }
}
