package dev.tilechol.solver.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.inputs.api.TilecholException;
import dev.tilechol.solver.api.Accuracy;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.api.SolverBuilder;
import dev.tilechol.solver.engine.Dense;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckpointTest {
  private static final int N = 400;
  private static final SymmetricMatrix MATRIX =
      Matern.of(1, 0.2, 1.5).withNugget(0.1).over(Points.grid(N, 2));

  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();

  private record Bits(double logDeterminant, Accuracy accuracy, List<Double> solution) {}

  private SolverBuilder options() {
    return Solver.builder().tileSize(50).threads(2).onWarning(warnings::add);
  }

  private static Bits factor(SolverBuilder options, SymmetricMatrix matrix) {
    try (Solver solver = options.build()) {
      Cholesky factor = solver.factor(matrix);
      double[] x = factor.solve(Dense.noise(matrix.size(), 1));
      return new Bits(
          factor.logDeterminant(), factor.accuracy(), Arrays.stream(x).boxed().toList());
    }
  }

  @Test
  void aRunThatDiesPartWayResumesWithTheSameBits() {
    for (int[] grid : new int[][] {{1, 1}, {3, 1}, {2, 2}}) {
      SolverBuilder options = options().ranks(grid[0] * grid[1]).processGrid(grid[0], grid[1]);
      var reads = new AtomicLong();
      var limit = new AtomicLong(Long.MAX_VALUE);
      var mortal =
          SymmetricMatrix.of(
              N,
              (i, j) -> {
                if (reads.incrementAndGet() > limit.get()) {
                  throw new IllegalStateException("killed");
                }
                return MATRIX.get(i, j);
              });
      Bits expected = factor(options, mortal);
      options.checkpoint(folder.resolve(grid[0] + "x" + grid[1]));

      // Identifying the matrix reads each entry of its lower tiles once, and so does factoring it.
      long lowerTiles = N * (N + 50) / 2;
      limit.set(reads.get() + lowerTiles + lowerTiles * 9 / 10);
      assertThatThrownBy(() -> factor(options, mortal)).hasMessage("killed");
      limit.set(Long.MAX_VALUE);
      warnings.clear();

      assertThat(factor(options, mortal)).isEqualTo(expected);
      assertThat(warnings).singleElement().asString().containsPattern("held [1-7] of 8");
    }
  }

  @Test
  void ranksResumeFromTheColumnsThatAllOfThemHave() throws IOException {
    SolverBuilder options = options().ranks(2).checkpoint(folder);
    Bits expected = factor(options, MATRIX);
    Files.delete(folder.resolve("factor-1/rank-1/column-3"));
    Path draft = Files.createFile(folder.resolve("factor-1/rank-1/.tilechol-1.part"));

    assertThat(factor(options, MATRIX)).isEqualTo(expected);
    assertThat(factor(options, MATRIX)).isEqualTo(expected);
    assertThat(warnings).hasSize(2);
    assertThat(warnings.getFirst()).contains("held 3 of 8");
    assertThat(warnings.getLast()).contains("held 8 of 8");
    assertThat(draft).doesNotExist();
  }

  @Test
  void aRunResumesAtTheToleranceThatItHadComeDownTo() {
    SymmetricMatrix smooth = Matern.of(1, 0.6, 2.5).over(Points.grid(N, 2));
    Bits expected = factor(options().tileSize(100).checkpoint(folder), smooth);
    assertThat(expected.accuracy().tolerance()).isLessThan(1e-8);
    warnings.clear();

    assertThat(factor(options().tileSize(100).checkpoint(folder), smooth)).isEqualTo(expected);
    assertThat(warnings).singleElement().asString().contains("held 4 of 4");
  }

  @Test
  void whatIsLeftToTheSolverIsTakenFromTheCheckpoint() {
    SolverBuilder unusual = options().ranks(2).processGrid(1, 2).lookahead(5).checkpoint(folder);
    Bits expected = factor(unusual, MATRIX);

    SolverBuilder plain = Solver.builder().ranks(2).onWarning(warnings::add).checkpoint(folder);
    assertThat(factor(plain, MATRIX)).isEqualTo(expected);
    assertThat(warnings).singleElement().asString().contains("held 8 of 8");
    assertRefused(plain.lookahead(1), MATRIX, "a lookahead of 5");
  }

  @Test
  void oneFolderServesSuccessiveMatrices() {
    for (int run = 0; run < 2; run++) {
      try (Solver solver = options().checkpoint(folder).build()) {
        solver.factor(MATRIX).close();
        solver.factor(Matern.of(1, 0.1, 0.5).over(Points.grid(100, 2))).close();
      }
      assertThat(warnings).hasSize(2 * run);
    }
  }

  @Test
  void anotherProblemIsRefusedAndTheCheckpointKept() {
    Bits expected = factor(options().checkpoint(folder), MATRIX);
    SymmetricMatrix other = Matern.of(1, 0.2, 1.5).withNugget(0.11).over(Points.grid(N, 2));

    assertRefused(options(), other, "other data or parameters");
    assertRefused(options().tileSize(60), MATRIX, "a tile size of 50");
    assertRefused(options().ranks(2), MATRIX, "1x1 ranks");
    assertRefused(options().seed(1), MATRIX, "a seed of 0");
    assertRefused(options().tolerance(1e-6), MATRIX, "another tolerance");
    assertThat(factor(options().checkpoint(folder), MATRIX)).isEqualTo(expected);
    assertThat(warnings).singleElement().asString().contains("held 8 of 8");
  }

  private void assertRefused(SolverBuilder options, SymmetricMatrix matrix, String difference) {
    assertThatThrownBy(() -> factor(options.checkpoint(folder), matrix))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("another problem", difference);
  }

  @Test
  void everyAccidentIsRefusedAndNoFaultyFileCrashesTheReader() throws IOException {
    SymmetricMatrix small = Matern.of(1, 0.2, 0.5).withNugget(0.1).over(Points.grid(40, 1));
    SolverBuilder options = options().tileSize(16).threads(1);
    factor(options.checkpoint(folder), small);
    var random = new Random(1);
    Path rank = folder.resolve("factor-1/rank-0");
    List<Path> files = List.of(rank.resolve("manifest"), rank.resolve("column-0"));
    List<byte[]> contents =
        List.of(Files.readAllBytes(files.get(0)), Files.readAllBytes(files.get(1)));
    for (int trial = 0; trial < 120; trial++) {
      Path file = files.get(trial % 2);
      Files.write(file, Damage.accidental(contents.get(trial % 2), random));
      assertThatThrownBy(() -> factor(options, small))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining(file.toString());

      Files.write(file, Damage.checksummed(contents.get(trial % 2), random));
      Throwable refusal = catchThrowable(() -> factor(options, small));
      if (refusal != null) {
        assertThat(refusal).isInstanceOf(TilecholException.class);
      }
      Files.write(files.get(0), contents.get(0));
      Files.write(files.get(1), contents.get(1));
    }
  }
}
