package dev.tilechol.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What reaches standard output and standard error. */
class StandardStreamsTest {
  private static final String SOLVE = "solve --grid 4 --rhs ones --threads 1 --out ";
  private static final String LOGLIK =
      "loglik --data - --value z --variance 1 --range 1 --nugget 1";

  @TempDir private Path folder;

  private static Object[] words(String command) {
    return command.split(" ", -1);
  }

  private String table() throws IOException {
    Path file = folder.resolve("expected.csv");
    assertThat(CliRun.of(words(SOLVE + file)).exit()).isZero();
    return Files.readString(file);
  }

  private Path profile(String name, String entry) throws IOException {
    return Files.writeString(
        folder.resolve(name), "{\"format\": \"tilechol-profile\", \"version\": 1, " + entry + "}");
  }

  /** Only a process of its own has a standard output that a test can point at a file. */
  private int launch(Redirect out, String command) throws IOException, InterruptedException {
    var line = new ArrayList<String>();
    line.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    line.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    line.addAll(List.of(command.split(" ", -1)));
    return new ProcessBuilder(line)
        .redirectOutput(out)
        .redirectError(folder.resolve("err").toFile())
        .start()
        .waitFor();
  }

  @ParameterizedTest
  @ValueSource(strings = {"-", "/dev/stdout"})
  void aTableHasStandardOutputAloneAndTheResultMovesToStandardError(String name)
      throws IOException {
    CliRun plain = CliRun.of(words(SOLVE + name));
    CliRun json = CliRun.of(words(SOLVE + name + " --json --quiet"));

    assertThat(plain.out()).isEqualTo(table());
    assertThat(plain.err()).contains("Solution");
    assertThat(json.out()).isEqualTo(table());
    assertThat(new CliRun(json.exit(), json.err(), "").number("n")).isEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource({"/dev/stdout, false", "/dev/fd/1, true", "FILE, true"})
  void soItIsUnderAnyNameWhenStandardOutputIsAFile(String name, boolean append) throws Exception {
    Path file = Files.writeString(folder.resolve("out.csv"), "earlier\n");
    Redirect out = append ? Redirect.appendTo(file.toFile()) : Redirect.to(file.toFile());

    assertThat(launch(out, SOLVE + name.replace("FILE", file.toString()))).isZero();
    assertThat(file).content().isEqualTo((append ? "earlier\n" : "") + table());
    assertThat(folder.resolve("err")).content().contains("Solution");
  }

  @Test
  void standardOutputIsNotAppendedToAnInput() throws Exception {
    String sides = "b\n1\n2\n3\n4\n";
    Path file = Files.writeString(folder.resolve("b.csv"), sides);

    assertThat(launch(Redirect.appendTo(file.toFile()), "solve --grid 4 --out - --rhs " + file))
        .isEqualTo(2);
    assertThat(file).hasContent(sides);
    assertThat(folder.resolve("err")).content().contains("would overwrite an input");
  }

  @Test
  void twoFilesCannotShareStandardOutput() {
    CliRun run = CliRun.of(words(SOLVE + "- --report /dev/stdout"));
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("only one file can go to standard output");
  }

  @ParameterizedTest
  @ValueSource(ints = {0x07, 0x08, 0x0a, 0x1b, 0x7f, 0x9b, 0x202e, 0x2066})
  void noControlCharacterOfAFileIsPrintedAsItIs(int code) throws IOException {
    String label = "b" + (char) code + "c";
    String shown = "b\\u%04xc".formatted(code);
    String data = "x,y,z,soil\n0,0,1,a\n1,0,3,a\n0,2,2,\"%1$s\"\n2,2,5,\"%1$s\"\n".formatted(label);
    Path other =
        profile(
            "a.json", "\"machine\": {\"processor\": \"" + shown + "\", \"cores\": 1, \"simd\": 0}");
    Path bad = profile("b.json", "\"" + shown + "\": 1");

    String summary = CliRun.withInput(data, words(LOGLIK + " --covariates soil")).out();
    String warning = CliRun.of("factor", "--grid", 4, "--profile", other).err();
    String error = CliRun.of("factor", "--grid", 4, "--profile", bad).err();
    CliRun json = CliRun.withInput(data, words(LOGLIK + " --covariates soil --json"));

    assertThat(List.of(summary, warning, error))
        .allSatisfy(text -> assertThat(text).contains(shown).doesNotContain(label));
    assertThat(json.out()).doesNotContain(label);
    assertThat(json.text("coefficients.1.name")).contains(label);
  }

  @Test
  void aTableKeepsItsTextUnlessItGoesToATerminal() throws IOException {
    String name = "a" + (char) 0x1b + "[2J";
    Path sites = Files.writeString(folder.resolve("sites.csv"), "name,x,y\n" + name + ",1,1\n");
    String data = "x,y,z\n0,0,1\n1,0,3\n0,2,2\n";
    Object[] predict = words(LOGLIK.replace("loglik", "predict") + " --out - --at " + sites);

    String piped = CliRun.withInput(data, predict).out();
    assertThat(piped).contains(name);
    assertThat(CliRun.onTerminal(data, predict).out())
        .isEqualTo(piped.replace(name, "a\\u001b[2J"));
  }
}
