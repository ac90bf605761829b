package dev.tilechol.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tilechol.cli.experiments.FakeMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds this build against {@code config/signature}, which "./build signature" adds to. */
public class SignatureTest {
  private static final Path RELEASED = Path.of("../../config/signature");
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
          "report @trace.json",
          "replay @trace.json",
          "network --ranks 2",
          "tune --ranks 2 --threads 1 --grid 4096 --out @profile.json",
          "doctor");

  @TempDir Path folder;

  @Test
  void theApiIsAsReleased() throws IOException {
    check(RELEASED.resolve("api.txt"), Signature.ofApi(), RECORDING);
  }

  @Test
  void theOptionsAreAsReleased() throws IOException {
    check(RELEASED.resolve("options.txt"), Signature.ofOptions(), RECORDING);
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
    check(RELEASED.resolve("json.txt"), keys, RECORDING);
  }

  private static void check(Path file, Set<String> current, boolean recording) throws IOException {
    List<String> released = Files.readAllLines(file);
    assertThat(released.stream().filter(line -> !current.contains(line)))
        .as("released in %s, but removed or changed", file)
        .isEmpty();
    if (recording) {
      Files.write(file, new TreeSet<>(current));
    } else {
      assertThat(current.stream().filter(line -> !released.contains(line)))
          .as("not in %s; to promise these for good, run ./build signature", file)
          .isEmpty();
    }
  }

  /** A type as it was released. */
  public interface Old {
    int size();
  }

  /** The same, with one more method. */
  public interface Grown {
    int size();

    void clear();
  }

  /** The same, with another return type. */
  public interface Changed {
    long size();
  }

  private static Set<String> asOld(Class<?> type) {
    return Signature.of(type).stream()
        .map(line -> line.replace(type.getSimpleName(), "Old"))
        .collect(Collectors.toSet());
  }

  @Test
  void aChangeFailsEvenWhenRecordingAndAnAdditionUntilItIsRecorded() throws IOException {
    Path file = Files.write(folder.resolve("api.txt"), asOld(Old.class));
    check(file, asOld(Old.class), false);

    assertThatThrownBy(() -> check(file, asOld(Changed.class), true))
        .hasMessageContainingAll("removed or changed", "int size()");
    assertThatThrownBy(() -> check(file, asOld(Grown.class), false))
        .hasMessageContainingAll("./build signature", "void clear()");
    check(file, asOld(Grown.class), true);
    check(file, asOld(Grown.class), false);
    assertThatThrownBy(() -> check(file, asOld(Old.class), true)).hasMessageContaining("clear()");
  }
}
