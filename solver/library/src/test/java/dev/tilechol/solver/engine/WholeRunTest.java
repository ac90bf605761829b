package dev.tilechol.solver.engine;

import static dev.tilechol.solver.engine.Dense.distance;
import static dev.tilechol.solver.engine.Dense.dot;
import static dev.tilechol.solver.engine.Dense.noise;
import static dev.tilechol.solver.engine.Dense.norm;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Kernel;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.inputs.matrix.EntryMatrix;
import dev.tilechol.inputs.matrix.PointMatrix;
import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.inputs.matrix.Tiling;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.Refinement;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.factorization.InputMatrix;
import dev.tilechol.solver.factorization.LikelihoodError;
import dev.tilechol.solver.factorization.RowOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.NormOps_DDRM;

/** Whole runs against EJML, over sizes, tile sizes, kernels, tolerances, threads and ranks. */
class WholeRunTest {
  private static final double U = LikelihoodError.UNIT_ROUNDOFF;
  private static final double RELATIVE_NUGGET = 0.01;

  record Run(
      int n,
      int dimensions,
      Covariance covariance,
      boolean geometry,
      int tileSize,
      double tolerance,
      int threads,
      int processRows,
      int processColumns,
      int lookahead) {
    static Run of(long seed) {
      var random = new Random(seed);
      int n = 1 + random.nextInt(random.nextInt(5) == 0 ? 12 : 400);
      double variance = Math.exp(4 * random.nextGaussian());
      double range = 0.03 + 0.4 * random.nextDouble();
      var kernels =
          List.of(
              Matern.of(variance, range, 0.3 + 2.5 * random.nextDouble()),
              Covariance.of(Kernel.EXPONENTIAL, variance, range),
              Covariance.of(Kernel.GAUSSIAN, variance, range),
              Covariance.of(Kernel.WENDLAND, variance, range),
              Covariance.custom(variance, range, x -> 1 / (1 + x * x)));
      return new Run(
          n,
          1 + random.nextInt(3),
          kernels.get(random.nextInt(kernels.size())).withNugget(RELATIVE_NUGGET * variance),
          random.nextInt(4) > 0,
          1 + n / 10 + random.nextInt(1 + n / 3),
          List.of(0.0, 1e-12, 1e-8, 1e-6, 1e-4).get(random.nextInt(5)),
          1 + random.nextInt(3),
          1 + random.nextInt(3),
          1 + random.nextInt(2),
          random.nextInt(4));
    }

    /** With noise that differs by row, so that the scaling matters. */
    SymmetricMatrix matrix() {
      double[] noise = new Random(n).doubles(n, 0, 0.1 * covariance.variance()).toArray();
      SymmetricMatrix matrix = covariance.over(Dense.scattered(n, dimensions, n), noise);
      return geometry ? matrix : SymmetricMatrix.of(n, matrix::get);
    }

    Solver solver() {
      return Solver.builder()
          .tileSize(tileSize)
          .tolerance(tolerance)
          .threads(threads)
          .ranks(processRows * processColumns)
          .processGrid(processRows, processColumns)
          .lookahead(lookahead)
          .onWarning(_ -> {})
          .build();
    }

    /** Bounds ‖A - L Lᵀ‖ with a unit diagonal. */
    double backwardError() {
      return 1.5 * tolerance * Math.ceilDiv(n, tileSize) + 20 * U * n;
    }

    /** Bounds ‖A⁻¹‖ ‖A - L Lᵀ‖, with room for the spread of the scales. */
    double forwardError() {
      return 2 * backwardError() / RELATIVE_NUGGET;
    }
  }

  @Provide
  Arbitrary<Run> runs() {
    return Arbitraries.randomValue(random -> Run.of(random.nextLong()));
  }

  @Property(seed = "1", tries = 50)
  void eachTileOfTheErrorIsWithinTheToleranceAndTheResidualIsTrue(@ForAll("runs") Run run) {
    SymmetricMatrix matrix = run.matrix();
    try (Solver solver = run.solver()) {
      Cholesky factor = solver.factor(matrix);
      DMatrixRMaj a = Dense.of(matrix).a();
      DMatrixRMaj error = a.copy();
      var columnsOfL =
          new DMatrixRMaj(factor.multiplyL(CommonOps_DDRM.identity(run.n).get2DData()));
      CommonOps_DDRM.multAddTransA(-1, columnsOfL, columnsOfL, error);

      assertThat(worstTile(error, matrix, run.tileSize))
          .isLessThanOrEqualTo(1.5 * run.tolerance + 20 * U * run.n);
      double residual = NormOps_DDRM.normF(error) / NormOps_DDRM.normF(a);
      assertThat(factor.accuracy().residual())
          .isBetween(residual / 2 - 8 * U, 2 * residual + 8 * U);
    }
  }

  @Example
  void tilesThatAreFactoredByHalvesMatchTheDenseAnswerOnAGridOfRanks() {
    var covariance = Matern.of(3, 0.2, 1.3).withNugget(3 * RELATIVE_NUGGET);
    var run = new Run(1700, 2, covariance, true, 768, 1e-10, 2, 2, 2, 0);
    Dense dense = Dense.of(run.matrix());
    double[] white = noise(run.n, 1);
    try (Solver solver = run.solver()) {
      Cholesky factor = solver.factor(run.matrix());
      double form =
          Arrays.stream(factor.solveL(Dense.times(dense.l(), white))).map(x -> x * x).sum();
      assertThat(form / Arrays.stream(white).map(x -> x * x).sum())
          .isCloseTo(1, within(run.forwardError()));
      assertThat(factor.logDeterminant())
          .isCloseTo(dense.logDeterminant(), within(factor.accuracy().logDeterminantError()));
      assertThat(factor.accuracy().logDeterminantError()).isLessThan(1e-6);
    }
  }

  @Property(seed = "2", tries = 60)
  void theErrorEstimatesCoverTheTrueErrors(@ForAll("runs") Run run) {
    SymmetricMatrix matrix = run.matrix();
    Dense dense = Dense.of(matrix);
    double[] white = noise(run.n, 1);
    double[] z = Dense.times(dense.l(), white);
    try (Solver solver = run.solver()) {
      Factor factor = Engine.of(solver).factor(matrix);
      double[] whitened = factor.solveL(z);
      double determinant = factor.logDeterminant() - dense.logDeterminant();
      double quadratic = dot(whitened, whitened) - dot(white, white);

      assertThat(Math.abs(determinant))
          .isLessThanOrEqualTo(factor.accuracy().logDeterminantError());
      assertThat(Math.abs(determinant + quadratic) / 2)
          .isLessThanOrEqualTo(factor.likelihoodError(whitened).total());
    }
  }

  @Property(seed = "3", tries = 40)
  void solvesAgreeWithTheDenseOnes(@ForAll("runs") Run run) {
    SymmetricMatrix matrix = run.matrix();
    Dense dense = Dense.of(matrix);
    double[][] b = {noise(run.n, 1), new double[run.n], noise(run.n, 2)};
    try (Solver solver = run.solver()) {
      Cholesky factor = solver.factor(matrix);
      double[][] x = factor.solve(b);
      Refinement refined = factor.solveRefined(b);

      assertThat(refined.converged()).isTrue();
      double rounding = 40 * U * run.n / RELATIVE_NUGGET;
      assertThat(refined.residual()).isLessThanOrEqualTo(rounding);
      for (int c = 0; c < b.length; c++) {
        double[] truth = dense.solve(b[c]);
        double size = norm(truth);
        assertThat(distance(x[c], truth)).isLessThanOrEqualTo(run.forwardError() * size);
        assertThat(distance(refined.columns()[c], truth)).isLessThanOrEqualTo(rounding * size);
        assertThat(distance(factor.solveLTransposed(factor.solveL(b[c])), x[c]))
            .isLessThanOrEqualTo(rounding * size);
        assertThat(distance(factor.multiplyL(factor.solveL(b[c])), b[c]))
            .isLessThanOrEqualTo(rounding * norm(b[c]));
      }
      long tiles = Math.ceilDiv(run.n, run.tileSize);
      assertThat(factor.tiles().dense() + factor.tiles().lowRank() + factor.tiles().zero())
          .isEqualTo(tiles * (tiles + 1) / 2);
      assertThat(factor.logDeterminant())
          .isCloseTo(dense.logDeterminant(), within(Math.sqrt(run.n) * run.forwardError()));
    }
  }

  private static double worstTile(DMatrixRMaj error, SymmetricMatrix matrix, int tileSize) {
    var input = new InputMatrix(matrix);
    TiledMatrix tiled =
        input
            .geometry()
            .<TiledMatrix>map(points -> new PointMatrix(points, tileSize))
            .orElseGet(() -> new EntryMatrix(input.entries(), tileSize));
    Tiling tiling = tiled.tiling();
    RowOrder order = RowOrder.of(tiled);
    var squares = new DMatrixRMaj(tiling.count(), tiling.count());
    for (int p = 0; p < tiling.n(); p++) {
      for (int q = 0; q < tiling.n(); q++) {
        double entry =
            error.get(order.inputRow(p), order.inputRow(q)) / order.scale(p) / order.scale(q);
        squares.add(p / tiling.tileSize(), q / tiling.tileSize(), entry * entry);
      }
    }
    return Math.sqrt(CommonOps_DDRM.elementMax(squares));
  }
}
