package dev.tilechol.solver.flat.driver;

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
import dev.tilechol.solver.engine.Dense;
import dev.tilechol.solver.engine.Engine;
import dev.tilechol.solver.engine.Factor;
import dev.tilechol.solver.factorization.Factorization;
import dev.tilechol.solver.factorization.FactorizationMethod;
import dev.tilechol.solver.factorization.InputMatrix;
import dev.tilechol.solver.factorization.RowOrder;
import dev.tilechol.solver.factorization.SolverContext;
import dev.tilechol.solver.flat.TileLayout;
import dev.tilechol.solver.flat.TileSizes;
import dev.tilechol.solver.flat.storage.Checkpoint;
import dev.tilechol.solver.flat.storage.CheckpointIdentity;
import dev.tilechol.solver.profile.Profile;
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

  private static TiledInput problem(SymmetricMatrix matrix, OptionalInt tileSize) {
    return TiledInput.of(new InputMatrix(matrix), tileSize, 1e-8, 1, Profile.DEFAULT);
  }

  private static Factorization coarseFirst(Solver solver, Path checkpoint) {
    return coarseFirst(solver, SMALL, TILE, TOLERANCE, checkpoint);
  }

  private static Factorization coarseFirst(
      Solver solver, SymmetricMatrix matrix, int tileSize, double tolerance, Path checkpoint) {
    SolverContext context = Engine.of(solver).context();
    TiledInput input = problem(matrix, OptionalInt.of(tileSize)).arranged(tileSize, true);
    TileLayout layout = LayoutChoice.of(context, input.tiled());
    var identity = new CheckpointIdentity(input.orderedFingerprint(), layout, tolerance, 0);
    var saves =
        checkpoint == null
            ? null
            : Checkpoint.open(checkpoint, identity, tolerance, context.ranks());
    var outcome =
        new FlatMethod(context, input, layout, tolerance, saves).attempt(tolerance, false);
    return ((FactorizationMethod.Factored) outcome).factorization();
  }

  private static double logDeterminant(Factorization factor) {
    return factor.logDeterminant() + factor.order().logDeterminant();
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
      double width = new RankSample(Engine.of(solver).context().ranks(), tiled, 1e-8).width();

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
      Factorization factor = coarseFirst(solver, null);
      double[][] b = {Dense.times(dense.a(), x)};
      double[] solution =
          factor.order()
              .through(b, RowOrder.Scaling.DIVIDE, factor::solve, RowOrder.Scaling.DIVIDE)[0];

      assertThat(logDeterminant(factor))
          .isCloseTo(dense.logDeterminant(), within(factor.accuracy().logDeterminantError()));
      assertThat(Dense.distance(solution, x)).isLessThan(FORWARD_ERROR * Dense.norm(x));
      assertThat(warnings).isEmpty();
    }
  }

  @Test
  void halvedDiagonalTilesAgreeWithKdOrder() {
    SymmetricMatrix matrix = ROUGH.over(Dense.scattered(5000, 2, 1));
    try (Solver solver = Solver.builder().ranks(2).processGrid(1, 2).lookahead(0).build()) {
      TiledInput problem = problem(matrix, OptionalInt.of(1536)).arranged(1536, true);
      Factorization coarse = coarseFirst(solver, matrix, 1536, 1e-8, null);
      Cholesky plain = solver.factor(matrix);

      assertThat(TileSizes.isHalved(problem.tiled(), 0, 1e-8, 2)).isTrue();
      assertThat(logDeterminant(coarse))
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
      expected = logDeterminant(coarseFirst(solver, folder.resolve("factor-1")));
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
