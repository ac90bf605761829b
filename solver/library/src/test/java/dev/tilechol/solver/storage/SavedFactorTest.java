package dev.tilechol.solver.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Kernel;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.engine.Dense;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedFactorTest {
  private static final int N = 300;
  private static final Covariance COVARIANCE = Matern.of(3, 0.2, 1.5).withNugget(0.1);
  private static final SymmetricMatrix MATRIX = COVARIANCE.over(Dense.scattered(N, 2, 1));

  /** Has dense, low-rank and zero tiles, when they have 16 rows. */
  private static final SymmetricMatrix SMALL =
      Covariance.of(Kernel.EXPONENTIAL, 2, 0.01).withNugget(0.5).over(Dense.scattered(70, 1, 1));

  @TempDir Path folder;

  private Path save(SymmetricMatrix matrix, int tileSize) {
    Path file = folder.resolve("saved.factor");
    try (Solver solver = Solver.builder().tileSize(tileSize).build()) {
      solver.factor(matrix).save(file);
    }
    return file;
  }

  @Test
  void anotherNumberOfRanksLoadsItAndSavesTheSameBytes() throws IOException {
    Path first = folder.resolve("first");
    Path second = folder.resolve("second");
    double[] b = Dense.noise(N, 1);
    try (Solver three = Solver.builder().tileSize(64).ranks(3).build();
        Solver four = Solver.builder().ranks(4).processGrid(2, 2).build()) {
      Cholesky made = three.factor(MATRIX);
      made.save(first);
      Cholesky loaded = four.load(first);
      loaded.save(second);

      assertThat(loaded.solve(b)).containsExactly(made.solve(b), within(1e-11));
      assertThat(loaded.logDeterminant()).isCloseTo(made.logDeterminant(), within(1e-11));
      assertThat(loaded.accuracy()).isEqualTo(made.accuracy());
      assertThat(loaded.tiles()).isEqualTo(made.tiles());
      assertThat(loaded.run()).isEmpty();
      assertThat(Files.mismatch(first, second)).isEqualTo(-1);
    }
  }

  /** The file is this matrix at a tile size of 768, and holds every form of tile. */
  @Test
  void aFileOfVersion1StillLoads() throws IOException {
    int n = 2 * 768 + 2;
    var shuffled = Points.euclidean(IntStream.range(0, n).mapToDouble(i -> 7 * i % n).toArray());
    SymmetricMatrix matrix = Covariance.of(Kernel.WENDLAND, 4, 4).withNugget(1).over(shuffled);
    Path file = folder.resolve("version-1.factor");
    try (var in = new GZIPInputStream(getClass().getResourceAsStream("version-1.factor.gz"))) {
      Files.copy(in, file);
    }
    double[] x = Dense.noise(n, 1);
    double[] b = new double[n];
    Arrays.setAll(b, i -> IntStream.range(0, n).mapToDouble(j -> matrix.get(i, j) * x[j]).sum());
    try (Solver solver = Solver.builder().ranks(2).build()) {
      Cholesky factor = solver.load(file, matrix);

      assertThat(factor.solve(b)).containsExactly(x, within(1e-7));
      assertThat(factor.solveRefined(new double[][] {b}).columns()[0])
          .containsExactly(x, within(1e-13));
      assertThat(List.of(factor.tiles().dense(), factor.tiles().lowRank(), factor.tiles().zero()))
          .containsExactly(4L, 1L, 1L);
    }
  }

  @Test
  void refiningNeedsTheVeryMatrixThatWasFactored() {
    Path file = save(MATRIX, 64);
    double[][] b = {Dense.noise(N, 1)};
    try (Solver solver = Solver.builder().build()) {
      assertThat(solver.load(file, MATRIX).solveRefined(b).columns()[0])
          .containsExactly(Dense.of(MATRIX).solve(b[0]), within(1e-10));
      assertThatThrownBy(() -> solver.load(file).solveRefined(b))
          .isInstanceOf(IllegalStateException.class);
      SymmetricMatrix other = COVARIANCE.withSmoothness(1.4).over(Dense.scattered(N, 2, 1));
      assertThatThrownBy(() -> solver.load(file, other)).hasMessageContaining("another matrix");
    }
  }

  @Test
  void oneChangedEntryMakesAnotherMatrix() {
    Path file = save(SymmetricMatrix.of(N, MATRIX::get), 64);
    var other = SymmetricMatrix.of(N, (i, j) -> MATRIX.get(i, j) + (i * j == 211 ? 1e-12 : 0));
    try (Solver solver = Solver.builder().build()) {
      assertThatThrownBy(() -> solver.load(file, other)).hasMessageContaining("another matrix");
    }
  }

  @Test
  void whatIsNotAFactorOfThisVersionIsRefusedByName() throws IOException {
    Path file = save(SMALL, 16);
    byte[] bytes = Files.readAllBytes(file);
    bytes[8] = 2;
    try (Solver solver = Solver.builder().build()) {
      assertThatThrownBy(() -> solver.load(Files.write(file, bytes)))
          .hasMessageContainingAll("saved.factor", "version 2");
      assertThatThrownBy(() -> solver.load(Files.writeString(file, "x,y,value\n1,2,3\n")))
          .hasMessageContainingAll("saved.factor", "not a factor");
      assertThatThrownBy(() -> solver.load(folder.resolve("absent")))
          .hasMessageContainingAll("absent", "no such file");
    }
  }

  @Test
  void aPlaceThatCannotBeWrittenFailsEveryRankAndLosesNothing() {
    try (Solver solver = Solver.builder().tileSize(16).ranks(3).build()) {
      Cholesky factor = solver.factor(SMALL);

      assertThatThrownBy(() -> factor.save(folder.resolve("absent/a.factor")))
          .isInstanceOf(BadInputException.class);
      factor.save(folder.resolve("a.factor"));
      assertThat(solver.load(folder.resolve("a.factor")).tiles()).isEqualTo(factor.tiles());
    }
  }

  @Test
  void everyAccidentIsRefusedAndNoFaultyFileCrashesTheReader() throws IOException {
    Path file = save(SMALL, 16);
    byte[] whole = Files.readAllBytes(file);
    var random = new Random(1);
    try (Solver solver = Solver.builder().threads(1).build()) {
      for (int trial = 0; trial < 400; trial++) {
        Files.write(file, Damage.accidental(whole, random));
        assertThatThrownBy(() -> solver.load(file))
            .isInstanceOf(BadInputException.class)
            .hasMessageContaining("saved.factor");

        Files.write(file, Damage.checksummed(whole, random));
        Throwable refusal = catchThrowable(() -> solver.load(file).solve(new double[SMALL.size()]));
        if (refusal != null) {
          assertThat(refusal).isInstanceOf(BadInputException.class);
        }
      }
    }
  }
}
