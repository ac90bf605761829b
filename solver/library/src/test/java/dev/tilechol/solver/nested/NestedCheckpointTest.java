package dev.tilechol.solver.nested;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.api.Accuracy;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.api.SolverBuilder;
import dev.tilechol.solver.engine.Dense;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.factorization.CheckpointFolder;
import dev.tilechol.solver.factorization.InputMatrix;
import dev.tilechol.solver.factorization.SolverContext;
import dev.tilechol.solver.storage.Damage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NestedCheckpointTest {
  /** A strip is cheap, and has work in every epoch. */
  private static final SymmetricMatrix STRIP = strip(4200, 0.1);

  private static final SymmetricMatrix SMALL = strip(600, 0.1);

  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();

  private record Bits(
      FactorizationKind kind, double logDeterminant, Accuracy accuracy, List<Double> whitened) {}

  private static SymmetricMatrix strip(int n, double nugget) {
    var random = new Random(1);
    return Matern.of(1, 1, 0.5)
        .withNugget(nugget)
        .over(Points.euclidean(random.doubles(n, 0, 40).toArray(), random.doubles(n).toArray()));
  }

  private SolverBuilder auto() {
    return Solver.builder().threads(2).onWarning(warnings::add);
  }

  private SolverBuilder nested() {
    return auto().factorization(FactorizationKind.NESTED);
  }

  private static Bits factor(SolverBuilder options, SymmetricMatrix matrix) {
    try (Solver solver = options.build()) {
      return bits(solver.factor(matrix));
    }
  }

  private static Bits bits(Cholesky factor) {
    double[] w = factor.solveL(Dense.noise(factor.size(), 1));
    return new Bits(
        factor.factorization(),
        factor.logDeterminant(),
        factor.accuracy(),
        Arrays.stream(w).boxed().toList());
  }

  /** Dies at so many changes of its memory, of which each task makes some; returns their number. */
  private static long runUntil(long changes, Path into, int ranks, double threshold) {
    var count = new AtomicLong();
    try (Solver solver = Solver.builder().threads(2).ranks(ranks).build()) {
      SolverContext context = Engine.of(solver).context();
      var input = new InputMatrix(STRIP);
      var points = input.geometry().orElseThrow();
      NestedPlan plan =
          NestedPlan.of(context.ranks(), points, NestedPlan.leafSize(points)).orElseThrow();
      var saved =
          NestedCheckpoint.in(
              new CheckpointFolder(into.resolve("factor-1"), false), input, context.ranks());
      new NestedRun(context, plan, saved.open(plan, threshold))
          .run(
              threshold,
              1,
              false,
              _ -> {
                if (count.incrementAndGet() > changes) {
                  throw new IllegalStateException("killed");
                }
              });
    }
    return count.get();
  }

  private List<String> files(String within) throws IOException {
    try (Stream<Path> all = Files.list(folder.resolve(within))) {
      return all.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void aRunThatDiesAgainAndAgainResumesWithTheSameBits(int ranks) throws IOException {
    Bits expected = factor(nested().ranks(ranks), STRIP);
    double threshold = expected.accuracy().tolerance();
    long whole = runUntil(Long.MAX_VALUE, folder.resolve("whole"), ranks, threshold);
    for (int percent : new int[] {0, 45, 93}) {
      Path into = folder.resolve("killed-at-" + percent);
      assertThatThrownBy(() -> runUntil(whole * percent / 100, into, ranks, threshold))
          .hasMessage("killed");
      assertThatThrownBy(() -> runUntil(whole / 20, into, ranks, threshold)).hasMessage("killed");
      warnings.clear();
      assertThat(factor(nested().ranks(ranks).checkpoint(into), STRIP)).isEqualTo(expected);
    }
    assertThat(warnings).singleElement().asString().containsPattern("held [1-3] of 4 epochs");
    assertThat(files("killed-at-93/factor-1/rank-0"))
        .containsExactly("columns-0", "columns-1", "columns-2", "columns-3", "manifest");
  }

  @Test
  void aFinishedRunIsReadBackAndOneThatLostAFileIsDoneAgain() throws IOException {
    Bits expected = factor(nested().ranks(2).checkpoint(folder), SMALL);
    Path draft = Files.createFile(folder.resolve("factor-1/rank-1/.tilechol-1.part"));
    assertThat(factor(auto().ranks(2).checkpoint(folder), SMALL)).isEqualTo(expected);
    assertThat(warnings).singleElement().asString().contains("held 4 of 4");
    assertThat(draft).doesNotExist();
    for (String lost : List.of("columns-3", "manifest")) {
      Files.delete(folder.resolve("factor-1/rank-1").resolve(lost));
      assertThat(factor(auto().ranks(2).checkpoint(folder), SMALL)).isEqualTo(expected);
    }
    assertThat(warnings).hasSize(1);
  }

  @Test
  void aRunResumesAtTheThresholdThatItHadComeDownTo() throws IOException {
    Bits loose = factor(nested().checkpoint(folder), STRIP);
    SolverBuilder tight =
        nested().accuracy(loose.accuracy().logDeterminantError() / 2).checkpoint(folder);
    Bits expected = factor(tight, STRIP);
    assertThat(expected.accuracy().tolerance()).isLessThan(loose.accuracy().tolerance());
    warnings.clear();
    Files.delete(folder.resolve("factor-1/rank-0/columns-3"));
    assertThat(factor(tight, STRIP)).isEqualTo(expected);
    assertThat(warnings).isEmpty();
  }

  @Test
  void anotherProblemIsRefusedAndTheCheckpointKept() {
    Bits expected = factor(nested().checkpoint(folder), SMALL);
    assertRefused(nested(), strip(600, 0.11), "other data or parameters");
    assertRefused(auto(), SymmetricMatrix.of(600, SMALL::get), "other data or parameters");
    assertRefused(nested().ranks(2), SMALL, "with 1 rank.");
    assertRefused(auto().tileSize(100), SMALL, "the nested factorization");
    assertThat(factor(nested().checkpoint(folder), SMALL)).isEqualTo(expected);
    assertThat(warnings).singleElement().asString().contains("held 4 of 4");
  }

  @Test
  void aFolderOfTheFlatFactorizationSelectsItAndIsRefusedForTheNestedOne() {
    SymmetricMatrix line = Matern.of(1, 0.01, 0.5).withNugget(0.1).over(Points.grid(20_000, 1));
    try (Solver solver = auto().build()) {
      assertThat(solver.factor(line).factorization()).isEqualTo(FactorizationKind.NESTED);
    }
    Bits expected = factor(auto().tileSize(400).checkpoint(folder), line);
    assertThat(factor(auto().checkpoint(folder), line)).isEqualTo(expected);
    assertRefused(nested(), line, "the flat factorization");
  }

  @Test
  void aFitPassesOverTheFactorOfOtherEstimates() {
    Bits other = factor(nested().checkpoint(folder), strip(600, 0.11));
    for (int run = 0; run < 2; run++) {
      try (Solver solver = nested().checkpoint(folder).build()) {
        Engine.of(solver).followFit();
        assertThat(bits(solver.factor(SMALL))).isEqualTo(factor(nested(), SMALL));
      }
      assertThat(warnings).hasSize(run);
    }
    assertThat(factor(nested().checkpoint(folder), strip(600, 0.11))).isEqualTo(other);
    assertThat(warnings).hasSize(2);
  }

  @Test
  void everyAccidentIsRefusedByName() throws IOException {
    SolverBuilder options = nested().checkpoint(folder);
    factor(options, SMALL);
    var random = new Random(1);
    Path rank = folder.resolve("factor-1/rank-0");
    for (int trial = 0; trial < 40; trial++) {
      Path file = rank.resolve(trial % 2 == 0 ? "manifest" : "columns-3");
      byte[] whole = Files.readAllBytes(file);
      Files.write(file, Damage.accidental(whole, random));
      assertThatThrownBy(() -> factor(options, SMALL))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining(file.toString());
      Files.write(file, whole);
    }
    Files.write(rank.resolve("columns-3"), Files.readAllBytes(rank.resolve("columns-2")));
    assertThatThrownBy(() -> factor(options, SMALL))
        .hasMessageContainingAll("columns-3", "another run");
  }

  private void assertRefused(SolverBuilder options, SymmetricMatrix matrix, String difference) {
    assertThatThrownBy(() -> factor(options.checkpoint(folder), matrix))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("another problem", difference);
  }
}
