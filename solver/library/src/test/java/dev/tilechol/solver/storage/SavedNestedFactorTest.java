package dev.tilechol.solver.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.FactorizationKind;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.engine.Dense;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SavedNestedFactorTest {
  private static final Covariance COVARIANCE = Matern.of(3, 0.2, 0.5).withNugget(0.1);
  private static final SymmetricMatrix SMALL = COVARIANCE.over(Dense.scattered(200, 1, 1));

  @TempDir Path folder;

  private static Solver nested(int ranks) {
    return Solver.builder().factorization(FactorizationKind.NESTED).ranks(ranks).threads(1).build();
  }

  private Path saveSmall() {
    Path file = folder.resolve("saved.factor");
    try (Solver solver = nested(1)) {
      solver.factor(SMALL).save(file);
    }
    return file;
  }

  /** The line has more columns than rank 0 takes at a time, and keeps them as floats. */
  @ParameterizedTest
  @CsvSource({"1000, 2, 3, 5", "60, 2, 7, 1", "13000, 1, 2, 3"})
  void anotherNumberOfRanksLoadsItAndSavesTheSameBytes(
      int n, int dimensions, int writers, int readers) throws IOException {
    Path first = folder.resolve("first");
    Path second = folder.resolve("second");
    double[] b = Dense.noise(n, 1);
    try (Solver writer = nested(writers);
        Solver reader = Solver.builder().ranks(readers).threads(1).build()) {
      Cholesky made = writer.factor(COVARIANCE.over(Dense.scattered(n, dimensions, 1)));
      made.save(first);
      Cholesky loaded = reader.load(first);
      loaded.save(second);

      assertThat(loaded.factorization()).isEqualTo(FactorizationKind.NESTED);
      assertThat(loaded.multiplyL(b)).isEqualTo(made.multiplyL(b));
      double[] x = made.solve(b);
      assertThat(Dense.distance(loaded.solve(b), x)).isLessThan(1e-7 * Dense.norm(x));
      assertThat(loaded.logDeterminant()).isCloseTo(made.logDeterminant(), within(1e-10));
      assertThat(loaded.accuracy()).isEqualTo(made.accuracy());
      assertThat(loaded.tiles()).isEqualTo(made.tiles());
      assertThat(Files.mismatch(first, second)).isEqualTo(-1);
    }
  }

  /** The file is this matrix at a threshold of 2e-6, with columns of floats. */
  @Test
  void aFileOfVersion1StillLoads() throws IOException {
    int n = 200;
    var ladder =
        Points.euclidean(
            IntStream.range(0, n).mapToDouble(i -> Math.floorDiv(7 * i % n, 2)).toArray(),
            IntStream.range(0, n).mapToDouble(i -> i % 2).toArray());
    SymmetricMatrix matrix = COVARIANCE.withRange(8).over(ladder);
    Path file = folder.resolve("nested-1.factor");
    try (var in = new GZIPInputStream(getClass().getResourceAsStream("nested-1.factor.gz"))) {
      Files.copy(in, file);
    }
    Dense dense = Dense.of(matrix);
    double[] b = Dense.noise(n, 1);
    try (Solver solver = nested(2)) {
      Cholesky factor = solver.load(file, matrix);
      assertThat(factor.solve(b)).containsExactly(dense.solve(b), within(1e-6));
      assertThat(factor.logDeterminant())
          .isCloseTo(dense.logDeterminant(), within(factor.accuracy().logDeterminantError()));
    }
  }

  @Test
  void itIsRefusedForAnotherMatrix() {
    Path file = saveSmall();
    double[][] b = {Dense.noise(SMALL.size(), 1)};
    try (Solver solver = nested(2)) {
      assertThat(solver.load(file, SMALL).solveRefined(b).columns()[0])
          .containsExactly(Dense.of(SMALL).solve(b[0]), within(1e-10));
      SymmetricMatrix other = COVARIANCE.withNugget(0.11).over(Dense.scattered(200, 1, 1));
      assertThatThrownBy(() -> solver.load(file, other)).hasMessageContaining("another matrix");
    }
  }

  @Test
  void aFullDiskFailsEveryRankAndLosesNothing() {
    try (Solver solver = nested(3)) {
      Cholesky factor = solver.factor(SMALL);
      assertThatExceptionOfType(LimitException.class)
          .isThrownBy(() -> factor.save(Path.of("/dev/full")))
          .extracting(LimitException::resource)
          .isEqualTo(LimitException.Resource.DISK);
      factor.save(folder.resolve("a.factor"));
      assertThat(solver.load(folder.resolve("a.factor")).tiles()).isEqualTo(factor.tiles());
    }
  }

  @Test
  void everyAccidentIsRefusedAndNoFaultyFileCrashesTheReader() throws IOException {
    Path file = saveSmall();
    byte[] whole = Files.readAllBytes(file);
    var random = new Random(1);
    try (Solver solver = nested(1)) {
      for (int trial = 0; trial < 400; trial++) {
        Files.write(file, Damage.accidental(whole, random));
        assertThatThrownBy(() -> solver.load(file))
            .isInstanceOf(BadInputException.class)
            .hasMessageContaining("saved.factor");

        Files.write(file, Damage.checksummed(whole, random));
        Throwable refusal =
            catchThrowable(() -> solver.load(file).solve(Dense.noise(SMALL.size(), 1)));
        if (refusal != null) {
          assertThat(refusal).isInstanceOf(BadInputException.class);
        }
      }
    }
  }
}
