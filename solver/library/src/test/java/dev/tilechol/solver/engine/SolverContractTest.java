package dev.tilechol.solver.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.LimitException;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.solver.api.Cholesky;
import dev.tilechol.solver.api.Estimate;
import dev.tilechol.solver.api.RunStatistics;
import dev.tilechol.solver.api.Solver;
import dev.tilechol.solver.api.SolverBuilder;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.DMatrixSparseCSC;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.ops.DConvertMatrixStruct;
import org.junit.jupiter.api.Test;

/** What the API promises of failures, threads, closing, interruption and arguments. */
class SolverContractTest {
  private static final int N = 240;
  private static final SymmetricMatrix MATRIX =
      Matern.of(1, 0.2, 0.5).withNugget(0.1).over(Dense.scattered(N, 2, 1));

  private final SolverBuilder builder = Solver.builder().tileSize(30).threads(2);

  /** The matrix, which runs the action whenever one entry far from the diagonal is read. */
  private static SymmetricMatrix tripping(Runnable action) {
    return SymmetricMatrix.of(
        N,
        (i, j) -> {
          if (i == 200 && j == 40) {
            action.run();
          }
          return MATRIX.get(i, j);
        });
  }

  private static void assertWorks(Solver solver) {
    assertThat(solver.factor(MATRIX).logDeterminant())
        .isCloseTo(Dense.of(MATRIX).logDeterminant(), within(1e-6));
  }

  @Test
  void theUsersOwnExceptionComesBackFromAnyRankAndTheSolverLivesOn() {
    var thrown = new ArithmeticException("mine");
    for (int ranks : List.of(1, 4)) {
      try (Solver solver = builder.ranks(ranks).build()) {
        Cholesky earlier = solver.factor(MATRIX);
        double[] before = earlier.solve(Dense.noise(N, 1));

        assertThatThrownBy(
                () ->
                    solver.factor(
                        tripping(
                            () -> {
                              throw thrown;
                            })))
            .isSameAs(thrown);
        assertThat(earlier.solve(Dense.noise(N, 1))).isEqualTo(before);
        assertWorks(solver);
      }
    }
  }

  @Test
  void anInterruptCancelsTheCallAndNothingElse() {
    Thread caller = Thread.currentThread();
    for (int ranks : List.of(1, 3)) {
      try (Solver solver = builder.ranks(ranks).build()) {
        assertThatThrownBy(() -> solver.factor(tripping(caller::interrupt)))
            .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertWorks(solver);
      }
    }
  }

  @Test
  void closingFromAnotherThreadCancelsTheCall() {
    Solver solver = builder.ranks(2).build();

    assertThatThrownBy(() -> solver.factor(tripping(solver::close)))
        .isInstanceOf(CancellationException.class);
    assertThatThrownBy(() -> solver.factor(MATRIX)).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void aClosedFactorKeepsItsFiguresButCannotSolve() {
    Cholesky second;
    try (Solver solver = builder.build()) {
      Cholesky first = solver.factor(MATRIX);
      second = solver.factor(MATRIX);
      first.close();
      first.close();

      assertThatThrownBy(() -> first.solve(new double[N])).hasMessageContaining("factor is closed");
      assertThat(first.logDeterminant()).isEqualTo(second.logDeterminant());
      assertThat(second.solve(new double[N])).containsOnly(0);
    }
    assertThatThrownBy(() -> second.solve(new double[N])).hasMessageContaining("solver is closed");
  }

  @Test
  void manyThreadsShareAFactor() {
    try (Solver solver = builder.ranks(2).build()) {
      Cholesky factor = solver.factor(MATRIX);
      List<CompletableFuture<double[]>> solves =
          IntStream.range(0, 8)
              .mapToObj(
                  seed ->
                      CompletableFuture.supplyAsync(
                          () -> factor.solve(Dense.noise(N, seed)), Thread::startVirtualThread))
              .toList();

      for (int seed = 0; seed < solves.size(); seed++) {
        assertThat(solves.get(seed).join()).isEqualTo(factor.solve(Dense.noise(N, seed)));
      }
    }
  }

  @Test
  void badVectorsEntriesAndOptionsAreRefused() {
    double[] holed = new double[N];
    holed[7] = Double.NaN;
    try (Solver solver = builder.build()) {
      Cholesky factor = solver.factor(MATRIX);

      assertThatThrownBy(() -> factor.solve(new double[3])).isInstanceOf(BadInputException.class);
      assertThatThrownBy(() -> factor.solveL(holed)).hasMessageContaining("NaN at index 7");
      assertThatThrownBy(
              () -> solver.factor(SymmetricMatrix.of(N, (i, j) -> i == j ? 1 : holed[j])))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("7) of the matrix is NaN");
    }
    assertThatThrownBy(() -> builder.tolerance(Double.NaN)).hasMessageStartingWith("tolerance");
    assertThatThrownBy(() -> builder.tileSize(0)).hasMessageStartingWith("tileSize");
    assertThatThrownBy(() -> builder.processGrid(2, 2).build())
        .hasMessageStartingWith("processGrid");
    assertThatThrownBy(() -> Solver.builder().perturb("slow-rank=5:2").build())
        .hasMessageStartingWith("perturb");
  }

  @Test
  void ejmlMatricesGoInAndOutUnchanged() {
    DMatrixRMaj a = Dense.of(MATRIX).a();
    DMatrixRMaj original = a.copy();
    try (Solver solver = builder.tolerance(0).build()) {
      Cholesky factor = solver.factor(a);
      // These are more columns than one batch of a solve holds.
      DMatrixRMaj twice = new DMatrixRMaj(N, 2 * N);
      CommonOps_DDRM.concatColumns(a, a, twice);
      DMatrixRMaj identities = factor.solve(twice);

      assertThat(a.data).isEqualTo(original.data);
      for (int index = 0; index < identities.data.length; index++) {
        double expected = index / (2 * N) == index % N ? 1 : 0;
        assertThat(Math.abs(identities.data[index] - expected)).isLessThan(1e-11);
      }
      var sparse = DConvertMatrixStruct.convert(a, (DMatrixSparseCSC) null, 0);
      assertThat(solver.factor(sparse).logDeterminant()).isEqualTo(factor.logDeterminant());
      a.add(3, 5, 1e-6);
      assertThatThrownBy(() -> solver.factor(a)).hasMessageContaining("not symmetric");
      assertThatThrownBy(() -> solver.factor(twice)).hasMessageContaining("square");
    }
  }

  @Test
  void theRunAccountsForEveryRank() {
    try (Solver solver = builder.ranks(3).build()) {
      Cholesky factor = solver.factor(MATRIX);
      RunStatistics run = factor.run().orElseThrow();

      assertThat(run.rankPeakTileBytes()).hasSize(3);
      assertThat(run.rankPeakTileBytes().stream().mapToLong(bytes -> bytes).sum())
          .isGreaterThan(factor.tiles().bytes());
      assertThat(run.bytesSent()).isPositive();
      assertThat(factor.analysis().orElseThrow().phases().getLast().end()).isEqualTo(run.seconds());
    }
  }

  @Test
  void theEstimateIsWithinAFactorOfTwoOfTheFactorsSize() {
    SymmetricMatrix matrix = Matern.of(1, 0.1, 0.5).withNugget(0.01).over(Points.grid(2500, 2));
    try (Solver solver = builder.tileSize(160).build()) {
      Estimate estimate = solver.estimate(matrix);
      long bytes = solver.factor(matrix).tiles().bytes();

      assertThat(estimate.factorBytes()).isBetween(bytes / 2, 2 * bytes);
      assertThat(estimate.seconds()).isPositive();
      assertThat(estimate.fits()).isTrue();
    }
  }

  @Test
  void aProblemThatCannotFitIsRefusedBeforeTheWork() {
    int n = 2_000_000;
    var identity = SymmetricMatrix.of(n, (i, j) -> i == j ? 1 : 0);
    try (Solver solver = Solver.builder().tolerance(0).build()) {
      assertThatThrownBy(() -> solver.factor(identity))
          .isInstanceOfSatisfying(
              LimitException.class,
              e -> assertThat(e.needed().orElseThrow()).isBetween(4L * n * n, 5L * n * n))
          .hasMessageContaining("TB");
    }
  }

  @Test
  void runningOutOfMemoryAnywayGivesTheSameKindOfFailure() {
    try (Solver solver = builder.ranks(2).build()) {
      assertThatThrownBy(
              () ->
                  solver.factor(
                      tripping(
                          () -> {
                            throw new OutOfMemoryError();
                          })))
          .isInstanceOf(LimitException.class)
          .hasMessageStartingWith("not enough memory");
      assertWorks(solver);
    }
  }
}
