package dev.tilechol.cli.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tilechol.cli.CliRun;
import dev.tilechol.instrumentation.diagnosis.Finding;
import dev.tilechol.instrumentation.recording.RecordedRun;
import dev.tilechol.instrumentation.trace.TraceReader;
import dev.tilechol.solver.report.Advice;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BottlenecksTest {
  private static final String TABLE = "x,y,z\n0,0,1\n1,0,2\n0,1,3\n2,2,1\n3,1,2\n1,3,4\n";

  @TempDir Path folder;

  private static List<String> optionsIn(String text) {
    return Pattern.compile("--[a-z-]+").matcher(text).results().map(MatchResult::group).toList();
  }

  private RecordedRun traced(String factorization) throws IOException {
    Path trace = folder.resolve("run.json");
    CliRun.of(
            "factor",
            "--grid",
            400,
            "--threads",
            1,
            "--factorization",
            factorization,
            "--trace",
            trace,
            "--json")
        .fields();
    try (InputStream in = Files.newInputStream(trace)) {
      return TraceReader.read(in);
    }
  }

  private static String allAdvice(RecordedRun run) {
    List<String> all = new ArrayList<>();
    for (Finding.Kind kind : Finding.Kind.values()) {
      all.add(new Advice(run).advise(new Finding(kind, "culprit", "")));
    }
    return String.join(" ", all);
  }

  @Test
  void adviceNamesOptionsThatFactorHasAndTheirPresentValues() throws IOException {
    String advice = allAdvice(traced("flat"));
    assertThat(optionsIn(advice))
        .isSubsetOf(optionsIn(CliRun.of("factor", "--help").out()))
        .doesNotContain("--tolerance", "--accuracy");
    assertThat(advice).contains("--lookahead than 1", "--process-grid than 1x1");
  }

  @Test
  void adviceForANestedRunNamesNoOptionThatItRefuses() throws IOException {
    assertThat(optionsIn(allAdvice(traced("nested"))))
        .isNotEmpty()
        .isSubsetOf("--threads", "--ranks", "--multicast", "--memory", "--perturb");
  }

  @Test
  void aTraceKeepsTheLevels() throws IOException {
    CliRun run = CliRun.of("factor", "--grid", 400, "--factorization", "nested", "--json");
    assertThat(traced("nested").levels())
        .isGreaterThan(1)
        .isEqualTo((int) run.number("tiles.levels"));
  }

  @Test
  void anOptionThatAdviceAddsTakesThePlaceOfTheEarlierOne() {
    CliRun run =
        CliRun.of(
            (Object[])
                "factor --grid 400 --tile-size 32 --threads 1 --json --tile-size 200 --threads 2"
                    .split(" "));
    assertThat(run.number("tiles.size")).isEqualTo(200);
    assertThat(run.number("run.threads")).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({
    "factor, Log-determinant",
    "factor --dry-run, Estimated time",
    "solve --rhs ones, Solution",
    "loglik --value z, Log-likelihood",
    "fit --value z --fix variance --fix range --fix smoothness, Covariance",
    "predict --value z --raster 2x2 --out FILE, Written to",
    "validate --value z --folds 2, Scores",
    "simulate --value z --raster 2x2 --out FILE, Draws"
  })
  void summariesPutTheAnswerFirst(String command, String answer) {
    String[] words = (command + " --data - --variance 1 --range 2 --nugget 0.1").split(" ");
    Object[] arguments =
        Arrays.stream(words)
            .map(word -> word.equals("FILE") ? folder.resolve("out.csv") : word)
            .toArray();
    CliRun run = CliRun.withInput(TABLE, arguments);
    assertThat(run.out()).as(run.err()).startsWith(answer);
  }

  @Test
  void helpListsTheStatisticiansCommandsAndEachCommandsOwnOptionsFirst() {
    assertThat(CliRun.of("--help").out())
        .containsSubsequence("Commands:", "  fit ", "  predict ", "  factor ", "  replay ");
    assertThat(CliRun.of("predict", "--help").out())
        .containsSubsequence(
            "--no-variance", "Input:", "Solver:", "--transport", "--enable", "--profile");
  }

  @Test
  void theStagesRunFromStartingToWriting() {
    String command =
        "predict --data - --value z --variance 1 --range 2 --nugget 0.1 --raster 3x3 --json --out ";
    CliRun run =
        CliRun.withInput(TABLE, (Object[]) (command + folder.resolve("map.csv")).split(" "));
    Map<String, Double> stages = new LinkedHashMap<>();
    for (int i = 0; run.fields().containsKey("analysis.stages." + i + ".name"); i++) {
      String stage = "analysis.stages." + i;
      stages.put(run.text(stage + ".name"), run.number(stage + ".seconds"));
    }
    assertThat(stages.keySet())
        .containsSubsequence(
            "starting", "reading", "ordering", "factoring", "checking", "kriging", "writing");
    assertThat(stages.values()).allMatch(seconds -> seconds > 0);
    // Only the wording of the result comes after the last stage.
    assertThat(stages.values().stream().mapToDouble(Double::doubleValue).sum())
        .isLessThanOrEqualTo(run.number("seconds.total"));
  }
}
