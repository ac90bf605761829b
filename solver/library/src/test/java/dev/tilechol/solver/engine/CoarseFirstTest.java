package dev.tilechol.solver.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Kernel;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.api.SolverBuilder;
import dev.tilechol.solver.flat.TileLayout;
import dev.tilechol.solver.flat.TileSizes;
import dev.tilechol.solver.profile.Profile;
import dev.tilechol.solver.storage.Checkpoint;
import dev.tilechol.solver.storage.Identity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Factors with a coarse tile first, which small problems get only when these tests force it. */
class CoarseFirstTest {
  private static final int N = 700;
  private static final int TILE = 32;
  private static final double TOLERANCE = 1e-10;
  private static final Covariance ROUGH = Matern.of(1, 0.1, 0.5).withNugget(0.01);
  private static final SymmetricMatrix SMALL = ROUGH.over(Dense.scattered(N, 2, 1));

  /** The tiles in a row, times the tolerance, over the least eigenvalue. */
  private static final double FORWARD_ERROR = 22 * TOLERANCE / 0.01;

  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();

  private SolverBuilder options() {
    return Solver.builder().tileSize(TILE).tolerance(TOLERANCE).onWarning(warnings::add);
  }

  private static Problem problem(SymmetricMatrix matrix, OptionalInt tileSize) {
    return new Problem(matrix, tileSize, 1e-8, 1, Profile.DEFAULT);
  }

  private static Factor coarseFirst(Solver solver, Path checkpoint) {
    Engine engine = Engine.of(solver);
    Problem problem = problem(SMALL, OptionalInt.of(TILE)).arranged(TILE, true);
    TileLayout layout = engine.layout(problem.tiled());
    var identity = new Identity(problem.orderedFingerprint(), layout, TOLERANCE, 0);
    var saves =
        checkpoint == null
            ? null
            : Checkpoint.open(checkpoint, identity, TOLERANCE, engine.ranks());
    return new Factoring(engine, problem, layout, TOLERANCE, saves).run();
  }

  @Test
  void onOneRankOnlyALargeRoughFieldInThePlaneGetsIt() {
    Points plane = Dense.scattered(100_000, 2, 1);

    assertThat(isCoarseByDefault(ROUGH.over(plane))).isTrue();
    assertThat(isCoarseByDefault(ROUGH.over(Dense.scattered(20_000, 2, 1)))).isFalse();
    assertThat(isCoarseByDefault(ROUGH.over(Dense.scattered(100_000, 1, 1)))).isFalse();
    assertThat(isCoarseByDefault(ROUGH.over(Dense.scattered(100_000, 3, 1)))).isFalse();
    assertThat(isCoarseByDefault(Matern.of(1, 1, 2.5).withNugget(0.01).over(plane))).isFalse();
    assertThat(isCoarseByDefault(Covariance.of(Kernel.WENDLAND, 1, 0.1).over(plane))).isFalse();
  }

  private static boolean isCoarseByDefault(SymmetricMatrix matrix) {
    return problem(matrix, OptionalInt.empty()).tiled().isCoarseFirst();
  }

  @Test
  void theSampleOfRanksForeseesTheFactorsSize() {
    SymmetricMatrix matrix = ROUGH.over(Points.grid(16_384, 2));
    var tiled = problem(matrix, OptionalInt.of(256)).tiled();
    try (Solver solver = Solver.builder().tileSize(256).build()) {
      double width = new RankSample(Engine.of(solver).ranks(), tiled, 1e-8).width();

      assertThat(tiled.isCoarseFirst()).isTrue();
      assertThat(
              Double.BYTES * width * matrix.size() / (double) solver.factor(matrix).tiles().bytes())
          .isBetween(0.8, 1.3);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "1, 1, 1",
    "3, 1, 0",
    "2, 2, 3",
    "1, 3, 0",
    "2, 3, 1",
    "1, 1, 12",
    "2, 2, 12",
    "1, 3, 13",
    "3, 1, 22"
  })
  void anyGridOfRanksGivesTheDenseAnswer(int rows, int columns, int lookahead) {
    Dense dense = Dense.of(SMALL);
    double[] x = Dense.noise(N, 1);
    try (Solver solver =
        options().ranks(rows * columns).processGrid(rows, columns).lookahead(lookahead).build()) {
      Cholesky factor = coarseFirst(solver, null);

      assertThat(factor.logDeterminant())
          .isCloseTo(dense.logDeterminant(), within(factor.accuracy().logDeterminantError()));
      assertThat(Dense.distance(factor.solve(Dense.times(dense.a(), x)), x))
          .isLessThan(FORWARD_ERROR * Dense.norm(x));
      assertThat(warnings).isEmpty();
    }
  }

  @Test
  void halvedDiagonalTilesAgreeWithKdOrder() {
    SymmetricMatrix matrix = ROUGH.over(Dense.scattered(5000, 2, 1));
    try (Solver solver = Solver.builder().ranks(2).processGrid(1, 2).lookahead(0).build()) {
      Engine engine = Engine.of(solver);
      Problem problem = problem(matrix, OptionalInt.of(1536)).arranged(1536, true);
      Cholesky coarse =
          new Factoring(engine, problem, engine.layout(problem.tiled()), 1e-8, null).run();
      Cholesky plain = solver.factor(matrix);

      assertThat(TileSizes.isHalved(problem.tiled(), 0, 1e-8, 2)).isTrue();
      assertThat(coarse.logDeterminant())
          .isCloseTo(
              plain.logDeterminant(),
              within(
                  coarse.accuracy().logDeterminantError()
                      + plain.accuracy().logDeterminantError()));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 12})
  void aCheckpointResumesInItsOwnOrderWithTheSameBits(int lookahead) throws IOException {
    SolverBuilder options = options().ranks(3).processGrid(1, 3).lookahead(lookahead);
    double expected;
    try (Solver solver = options.build()) {
      expected = coarseFirst(solver, folder.resolve("factor-1")).logDeterminant();
    }
    Files.delete(folder.resolve("factor-1/rank-1/column-7"));
    try (Solver solver = options.checkpoint(folder).build()) {
      assertThat(solver.factor(SMALL).logDeterminant()).isEqualTo(expected);
    }
    assertThat(warnings).singleElement().asString().contains("held 7 of 22");
  }

  @Test
  void aSavedFactorExtendsToSitesInItsOwnOrder() {
    double[][] sites = {{1, 5, 9.5}, {2, 5, 0.1}};
    try (Solver solver = options().build()) {
      coarseFirst(solver, null).save(folder.resolve("factor"));
      var loaded = (Factor) solver.load(folder.resolve("factor"), SMALL);
      var plain = (Factor) solver.factor(SMALL);

      assertThat(loaded.project(sites, new double[][] {new double[N]}).squaredNorms())
          .containsExactly(
              plain.project(sites, new double[][] {new double[N]}).squaredNorms(),
              within(FORWARD_ERROR));
    }
  }
}
